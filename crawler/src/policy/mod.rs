//! What a crawl may ask for: the site's bounds, the owner's patterns and robots.txt.

mod address;
mod limits;
mod options;
mod patterns;
mod robots;
mod site;

pub use self::address::{file_segment, parse_web_url, take_login};
pub use self::limits::{LimitOptions, Limits};
pub use self::options::ScopeOptions;
pub use self::patterns::Patterns;
pub use self::robots::{Robots, product_token};
pub use self::site::{Site, base_url};
