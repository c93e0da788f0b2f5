//! Recording a run and playing it again.

pub(crate) mod prelude {}
