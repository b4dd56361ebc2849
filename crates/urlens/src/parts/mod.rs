//! What [`Uri`](crate::Uri) and `Url` share: both are one text, and the offsets of its parts.

mod layout;
mod origin;
pub(crate) mod plain;
pub(crate) mod scheme;
mod segment;
mod traits;

pub use layout::Component;
pub(crate) use layout::Layout;
pub use origin::Origin;
pub use segment::Segment;
pub(crate) use segment::segments;
pub(crate) use traits::text_traits;
