//! What a headless game sounds like.
