//! Times and sizes, written the same way in a flag and in the config file.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// `2`, `0.5`, `2s` or `500ms`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "f64")]
pub struct Seconds(pub Duration);

/// `4096`, `500kB` or `32MiB`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Size(pub u64);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        scaled(text, &[("", 1.0), ("s", 1.0), ("ms", 0.001)])
            .filter(|seconds| *seconds <= 86_400.0)
            .map(|seconds| Self(Duration::from_secs_f64(seconds)))
            .ok_or("expected a time of up to a day, such as 2, 0.5 or 500ms")
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let units = [
            ("", 1.0),
            ("b", 1.0),
            ("kb", 1e3),
            ("mb", 1e6),
            ("gb", 1e9),
            ("kib", 1024.0),
            ("mib", 1_048_576.0),
            ("gib", 1_073_741_824.0),
        ];
        scaled(text, &units)
            .filter(|bytes| (1.0..4e9).contains(bytes))
            .map(|bytes| Self(bytes as u64))
            .ok_or("expected a size under 4GB, such as 500kB or 64MiB")
    }
}

fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.');
    let (number, unit) = text.split_at(end.unwrap_or(text.len()));
    let (_, factor) = units
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    Some(number.parse::<f64>().ok()? * factor)
}

fn parse_value<T: FromStr>(value: Value) -> Result<T, T::Err> {
    match value {
        Value::String(text) => text.parse(),
        other => other.to_string().parse(),
    }
}

impl TryFrom<Value> for Seconds {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        parse_value(value)
    }
}

impl TryFrom<Value> for Size {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        parse_value(value)
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.0.as_secs_f64()
    }
}
