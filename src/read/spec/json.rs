//! JSON or a JavaScript literal, parsed with byte ranges so that each value can be located and edited in its file.

use std::cell::OnceCell;
use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use crate::model::{Anchor, Edit};
use crate::read::{ReadError, limits};

/// The whole text of a file.
pub struct SourceText<'a> {
    pub content: &'a str,
    /// The byte offset at which each line starts, computed on first use.
    starts: OnceCell<Vec<usize>>,
}

impl<'a> SourceText<'a> {
    pub fn new(content: &'a str) -> Self {
        Self { content, starts: OnceCell::new() }
    }

    /// The line and the column of a byte offset, both from 1. Columns count characters.
    pub fn anchor(&self, offset: usize) -> Anchor {
        let bytes = self.content.as_bytes();
        let ends = || memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
        let starts = self.starts.get_or_init(|| [0].into_iter().chain(ends().map(|end| end + 1)).collect());
        let line = starts.partition_point(|start| *start <= offset);
        (line as u32, self.content[starts[line - 1]..offset].chars().count() as u32 + 1)
    }
}

/// A JSON value parsed from a byte range of a file.
pub struct Document<'a> {
    text: &'a SourceText<'a>,
    start: usize,
    root: Option<Value<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a SourceText<'a>, part: Range<usize>) -> Result<Self, ReadError> {
        limits::require(part.len() as u64, limits::SPEC_BYTES, "bytes in a specification")?;
        let parsed = jsonc_parser::parse_to_ast(&text.content[part.clone()], &Default::default(), &Default::default());
        Ok(Self { text, start: part.start, root: parsed.map_err(|cause| ReadError::damaged("JSON", cause))?.value })
    }

    pub fn root(&'a self) -> Json<'a> {
        Json(self.root.as_ref().map(|value| (value, self)))
    }
}

/// A value that may be absent, so that a path can be followed without a test at each step.
#[derive(Clone, Copy, Default)]
pub struct Json<'a>(Option<(&'a Value<'a>, &'a Document<'a>)>);

impl<'a> Json<'a> {
    fn inner(self, value: Option<&'a Value<'a>>) -> Self {
        Self(value.zip(self.0.map(|it| it.1)))
    }

    fn value(self) -> Option<&'a Value<'a>> {
        Some(self.0?.0)
    }

    /// The keys and the values of an object.
    pub fn members(self) -> impl DoubleEndedIterator<Item = (&'a str, Self)> {
        let properties = self.value().and_then(Value::as_object).into_iter().flat_map(|it| &it.properties);
        properties.map(move |it| (it.name.as_str(), self.inner(Some(&it.value))))
    }

    /// The elements of an array.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> {
        let elements = self.value().and_then(Value::as_array).into_iter().flat_map(|it| &it.elements);
        elements.map(move |it| self.inner(Some(it)))
    }

    /// The value of a key. If the key is duplicated, the last one wins.
    pub fn get(self, key: &str) -> Self {
        self.members().rfind(|it| it.0 == key).map_or_else(Self::default, |it| it.1)
    }

    /// The value at a path such as `scale.domain`.
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, Self::get)
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    /// Whether the value is present, even as `null`.
    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    /// Whether the value is `null` or `false`, which is how specifications disable a feature.
    pub fn is_off(self) -> bool {
        matches!(self.value(), Some(Value::NullKeyword(_))) || self.truth() == Some(false)
    }

    /// Whether the value is present, and neither `null` nor `false`.
    pub fn is_on(self) -> bool {
        self.exists() && !self.is_off()
    }

    pub fn is_array(self) -> bool {
        matches!(self.value(), Some(Value::Array(_)))
    }

    pub fn is_object(self) -> bool {
        matches!(self.value(), Some(Value::Object(_)))
    }

    pub fn text(self) -> Option<&'a str> {
        Some(&self.value()?.as_string_lit()?.value)
    }

    pub fn number(self) -> Option<f64> {
        self.value()?.as_number_lit()?.value.parse().ok().filter(|it: &f64| it.is_finite())
    }

    pub fn truth(self) -> Option<bool> {
        Some(self.value()?.as_boolean_lit()?.value)
    }

    /// The value's byte range in the file.
    fn range(self) -> Option<Range<usize>> {
        self.0.map(|(value, document)| document.start + value.start()..document.start + value.end())
    }

    /// The value's source text.
    pub fn source(self) -> &'a str {
        self.0.zip(self.range()).map_or("", |((_, document), range)| &document.text.content[range])
    }

    pub fn anchor(self) -> Option<Anchor> {
        Some(self.0?.1.text.anchor(self.range()?.start))
    }

    /// The edit that replaces this value with other JSON.
    pub fn replaced(self, json: &str) -> Option<Edit> {
        Some(Edit::new(self.range()?, json))
    }

    /// The edits that exchange it with another value.
    pub fn swapped(self, other: Self) -> Vec<Edit> {
        self.replaced(other.source()).into_iter().chain(other.replaced(self.source())).collect()
    }

    /// The edits that set these members of an object. New ones go first, indented like the existing first member.
    pub fn with(self, members: &[(&str, String)]) -> Vec<Edit> {
        let Some(start) = self.range().filter(|_| self.is_object()).map(|it| it.start + 1) else { return Vec::new() };
        let inside = &self.source()[1..];
        let space = &inside[..inside.len() - inside.trim_start().len()];
        let (old, new): (Vec<_>, Vec<_>) = members.iter().partition(|it| self.get(it.0).exists());
        let new: Vec<String> = new.iter().map(|(key, json)| format!("{space}\"{key}\": {json}")).collect();
        let comma = if self.members().next().is_some() { "," } else { "" };
        let added = (!new.is_empty()).then(|| Edit::new(start..start, new.join(",") + comma));
        old.iter().filter_map(|(key, json)| self.get(key).replaced(json)).chain(added).collect()
    }

    /// The edit that takes a member out of an object, with one comma.
    pub fn without(self, key: &str) -> Option<Edit> {
        let (all, offset) = (&self.value()?.as_object()?.properties, self.0?.1.start);
        let at = all.iter().rposition(|it| it.name.as_str() == key)?;
        let range = match (all.get(at + 1), at.checked_sub(1)) {
            (Some(next), _) => all[at].start()..next.start(),
            (None, Some(before)) => all[before].end()..all[at].end(),
            (None, None) => return self.replaced("{}"),
        };
        Some(Edit::new(offset + range.start..offset + range.end, ""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_leave_the_rest_as_it_was() {
        type Change = fn(Json) -> Vec<Edit>;
        let cases: [(&str, Change, &str); 7] = [
            (r#"{"a": 1}"#, |it| it.with(&[("a", "0".into())]), r#"{"a": 0}"#),
            ("{\r\n  a: 1\r\n}", |it| it.with(&[("b", "0".into())]), "{\r\n  \"b\": 0,\r\n  a: 1\r\n}"),
            ("{}", |it| it.with(&[("a", "0".into()), ("b", "1".into())]), r#"{"a": 0,"b": 1}"#),
            (r#"{"a": 1, "b": 2}"#, |it| Vec::from_iter(it.without("a")), r#"{"b": 2}"#),
            (r#"{"a": 1, "b": 2}"#, |it| Vec::from_iter(it.without("b")), r#"{"a": 1}"#),
            (r#"{"a": 1,}"#, |it| Vec::from_iter(it.without("a")), "{}"),
            (r#"{"a": "é", "b": 1e3}"#, |it| it.get("a").swapped(it.get("b")), r#"{"a": 1e3, "b": "é"}"#),
        ];
        for (before, change, after) in cases {
            let content = format!("f({before})");
            let text = SourceText::new(&content);
            let edits = change(Document::parse(&text, 2..content.len() - 1).unwrap().root());
            assert_eq!(Edit::applied(&content, 0..content.len(), &edits).unwrap(), format!("f({after})"));
        }
    }

    #[test]
    fn columns_count_characters_after_any_line_end() {
        let text = SourceText::new("a\r\né b\rc\nd");
        assert_eq!([0, 6, 8, 10].map(|offset| text.anchor(offset)), [(1, 1), (2, 3), (3, 1), (4, 1)]);
    }
}
