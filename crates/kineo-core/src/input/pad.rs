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
        }

        /// What a prompt calls it. The face buttons have an Xbox pad's letters.
        impl std::fmt::Display for PadButton {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(PadButton::$button => f.write_str($label),)*
                    PadButton::Other(number) => write!(f, "Button {number}"),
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

impl PadButton {
    /// The d-pad's up, left, down and right.
    pub const DPAD: [PadButton; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    /// The left stick's up, left, down and right.
    pub const LEFT_STICK: [PadButton; 4] =
        [Self::LeftStickUp, Self::LeftStickLeft, Self::LeftStickDown, Self::LeftStickRight];
    /// The right stick's up, left, down and right.
    pub const RIGHT_STICK: [PadButton; 4] =
        [Self::RightStickUp, Self::RightStickLeft, Self::RightStickDown, Self::RightStickRight];
}
