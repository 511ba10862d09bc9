//! Wander, an island game made with jostle.
