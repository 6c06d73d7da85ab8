//! Particle settings.
