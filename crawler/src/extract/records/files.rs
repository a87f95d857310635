//! The forms of a file of records. Its content tells which it has, since a state keeps it under another name.

use std::collections::BTreeSet;
use std::{fmt, iter};

use anyhow::{Result, anyhow, ensure};
use serde_json::{Map, Value, json};

use crate::extract::table::{self, Row};

const UNCLOSED: &str = "a quote is not closed: within quotes, write a quote twice";

pub type Record = Map<String, Value>;

/// Where a record stands in its file, counting from 1.
#[derive(Clone, Copy)]
pub enum Place {
    Line(u64),
    Item(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Item(number) => write!(f, "record {number}"),
        }
    }
}

type Records<'a> = Box<dyn Iterator<Item = (Place, Result<Record>)> + 'a>;

pub fn records(text: &str) -> Records<'_> {
    match text.trim_start().chars().next() {
        Some('[') => array(text),
        Some('{') | None => lines(text),
        _ => rows(text),
    }
}

fn object(value: Value) -> Result<Record> {
    match value {
        Value::Object(record) => Ok(record),
        _ => Err(anyhow!("it is not a JSON object")),
    }
}

fn syntax(error: &serde_json::Error) -> anyhow::Error {
    anyhow!(
        error
            .to_string()
            .replace(&format!(" at line {} column", error.line()), " at column")
    )
}

fn lines(text: &str) -> Records<'_> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    Box::new(lines.map(|(number, line)| {
        (
            Place::Line(number),
            serde_json::from_str(line)
                .map_err(|error| syntax(&error))
                .and_then(object),
        )
    }))
}

fn array(text: &str) -> Records<'_> {
    match serde_json::from_str::<Vec<Value>>(text) {
        Ok(items) => Box::new((1..).map(Place::Item).zip(items.into_iter().map(object))),
        Err(error) => {
            Box::new([(Place::Line(error.line() as u64), Err(syntax(&error)))].into_iter())
        }
    }
}

fn rows(text: &str) -> Records<'_> {
    let mut rows = table::rows(text);
    let Some(header) = rows.next() else {
        return Box::new(iter::empty());
    };
    if let Err(error) = check_header(&header) {
        return Box::new(iter::once((Place::Line(header.line), Err(error))));
    }
    Box::new(rows.map(move |row| (Place::Line(row.line), row_record(&header.cells, &row))))
}

fn check_header(header: &Row) -> Result<()> {
    ensure!(!header.is_unclosed, UNCLOSED);
    let mut names = BTreeSet::new();
    for name in header
        .cells
        .iter()
        .map(str::trim)
        .filter(|name| !name.is_empty())
    {
        ensure!(
            names.insert(name.to_lowercase()),
            "two columns are named {name:?}: join their values with `|`"
        );
    }
    ensure!(
        names.contains("url"),
        "the first row must name the columns, and one of them `url`"
    );
    Ok(())
}

/// A column such as `filter.colour` goes into `filters`, and a `|` parts its values.
fn row_record(header: &csv::StringRecord, row: &Row) -> Result<Record> {
    ensure!(!row.is_unclosed, UNCLOSED);
    ensure!(
        row.cells
            .iter()
            .skip(header.len())
            .all(|cell| cell.trim().is_empty()),
        "it has more cells than the first row has names: put a cell that holds the delimiter in quotes"
    );
    let mut record = Record::new();
    for (name, cell) in header
        .iter()
        .map(str::trim)
        .zip(&row.cells)
        .filter(|(_, cell)| !cell.trim().is_empty())
    {
        let (group, key) = name.split_once('.').unwrap_or((name, ""));
        let list = || json!(cell.split('|').collect::<Vec<_>>());
        let (group, value) = match &*group.to_lowercase() {
            "filter" | "filters" if !key.is_empty() => ("filters", list()),
            "meta" if !key.is_empty() => ("meta", json!(cell)),
            "sort" if !key.is_empty() => ("sort", json!(cell)),
            field => {
                let is_list = matches!(field, "tag" | "tags" | "category" | "author");
                record.insert(
                    name.to_lowercase(),
                    if is_list { list() } else { json!(cell) },
                );
                continue;
            }
        };
        if let Value::Object(values) = record.entry(group).or_insert(json!({})) {
            values.insert(key.to_owned(), value);
        }
    }
    Ok(record)
}
