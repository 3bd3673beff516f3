pub mod read;
pub mod scene;
