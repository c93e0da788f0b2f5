//! A game that saves and plays sounds on order.
