//! `EngineOptions`, read field by field. A deserializer would weigh more in the module.

use js_sys::Array;
use sitedig_index::{Bound, Choice, Counted, Error, ErrorKind, Options, Rule, Span};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMPORT: &str = r#"import type { EngineOptions } from "../src/shared/options.js";"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "EngineOptions")]
    pub type JsOptions;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &JsOptions, name: &str) -> JsValue;
}

impl JsOptions {
    pub(crate) fn read(&self) -> Result<Options, Error> {
        let defaults = Options::default();
        Ok(Options {
            limit: self.count("limit")?.unwrap_or(defaults.limit),
            offset: self.count("offset")?.unwrap_or(defaults.offset),
            sections: self.count("sections")?.unwrap_or(defaults.sections),
            excerpt_length: self
                .count("excerptLength")?
                .unwrap_or(defaults.excerpt_length),
            lang: self.text("lang")?,
            path: self.text("path")?,
            from: self.text("from")?,
            filters: self.list("filters", Self::choice)?,
            ranges: self.list("ranges", Self::span)?,
            count_filters: match self.get("countFilters") {
                value if value == "declared" => Counted::Declared,
                value if value.is_truthy() => Counted::All,
                _ => Counted::Nothing,
            },
            sort: self.text("sort")?,
        })
    }

    fn count(&self, name: &str) -> Result<Option<usize>, Error> {
        let Some(value) = self.given(name) else {
            return Ok(None);
        };
        let number = value.as_f64().filter(|number| *number >= 0.0);
        Ok(Some(
            number.ok_or_else(|| wrong(name, "a number, 0 or more"))? as usize,
        ))
    }

    fn text(&self, name: &str) -> Result<Option<String>, Error> {
        self.given(name)
            .map(|value| value.as_string().ok_or_else(|| wrong(name, "a string")))
            .transpose()
    }

    fn list<T>(&self, name: &str, read: fn(&Self) -> Option<T>) -> Result<Vec<T>, Error> {
        let mut all = Vec::new();
        for item in self.get(name).unchecked_into::<Array>() {
            all.push(
                read(item.unchecked_ref()).ok_or_else(|| wrong(name, "an object of strings"))?,
            );
        }
        Ok(all)
    }

    fn choice(&self) -> Option<Choice> {
        let rule = match self.get("rule").as_string()?.as_str() {
            "any" => Rule::Any,
            "all" => Rule::All,
            "none" => Rule::None,
            _ => return None,
        };
        let values = self.list("values", |value| value.as_string()).ok()?;
        Some(Choice {
            key: self.get("key").as_string()?,
            rule,
            values,
        })
    }

    fn span(&self) -> Option<Span> {
        let bound = |name: &str| {
            let bound: Self = self.given(name)?.unchecked_into();
            Some(Bound {
                number: bound.get("number").as_f64(),
                text: bound.get("text").as_string()?,
            })
        };
        Some(Span {
            key: self.get("key").as_string()?,
            min: bound("min"),
            max: bound("max"),
        })
    }

    fn given(&self, name: &str) -> Option<JsValue> {
        Some(self.get(name)).filter(|value| !value.is_undefined() && !value.is_null())
    }
}

fn wrong(name: &str, expected: &str) -> Error {
    Error::new(
        ErrorKind::Query,
        &["The option ", name, " must be ", expected, "."],
    )
}
