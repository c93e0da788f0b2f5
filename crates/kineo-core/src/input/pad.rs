macro_rules! pad_buttons {
    ($($button:ident $label:literal)*) => {
        /// A pad's button, trigger or stick direction, named for its position. Each is analogue.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum PadButton {
            $(#[doc = concat!("Labelled \"", $label, "\".")] $button,)*
            /// One that the standard layout has no place for, by the pad's own numbering.
            Other(u8),
        }

        impl PadButton {
            /// The standard layout in the Gamepad API's order, then both halves of each axis.
            pub const ALL: &[PadButton] = &[$(PadButton::$button),*];

            /// What a prompt calls it. The face buttons have an Xbox pad's letters.
            pub fn label(self) -> String {
                match self {
                    $(PadButton::$button => $label.to_owned(),)*
                    PadButton::Other(number) => format!("Button {number}"),
                }
            }
        }
    };
}

pad_buttons! {
    South "A" East "B" West "X" North "Y"
    LeftBumper "LB" RightBumper "RB" LeftTrigger "LT" RightTrigger "RT"
    Select "Select" Start "Start" LeftStick "LS" RightStick "RS"
    Up "D-pad up" Down "D-pad down" Left "D-pad left" Right "D-pad right" Home "Home"
    LeftStickLeft "LS left" LeftStickRight "LS right" LeftStickUp "LS up" LeftStickDown "LS down"
    RightStickLeft "RS left" RightStickRight "RS right" RightStickUp "RS up" RightStickDown "RS down"
}
