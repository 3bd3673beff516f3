//! XML access by local name, since OOXML's Strict and Transitional schemas use different namespaces.

use roxmltree::{Document, Node};

use crate::read::ReadError;

pub fn parse<'a>(member: &str, text: &'a str) -> Result<Document<'a>, ReadError> {
    Document::parse(text).map_err(|cause| ReadError::damaged("XML", format!("{member}: {cause}")))
}

pub trait Element<'a>: Copy {
    fn local_name(self) -> &'a str;

    /// The children with this local name.
    fn all(self, name: &str) -> impl Iterator<Item = Self>;

    /// The value of an attribute.
    fn get(self, name: &str) -> Option<&'a str>;

    /// The concatenated text of all descendants with this local name.
    fn text_in(self, name: &str) -> String;

    /// The first descendant at a path such as `scaling/min`.
    fn at(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, |node, name| node.all(name).next())
    }

    /// The `val` of the descendant at a path, which is how DrawingML writes each setting.
    fn setting(self, path: &str) -> Option<&'a str> {
        self.at(path)?.get("val")
    }

    fn number(self, path: &str) -> Option<f64> {
        finite(self.setting(path)?)
    }

    /// A DrawingML boolean element is true if present, unless its `val` is `0` or `false`.
    fn is_on(self, path: &str) -> bool {
        self.at(path).is_some_and(|switch| !matches!(switch.get("val"), Some("0" | "false")))
    }
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn local_name(self) -> &'a str {
        self.tag_name().name()
    }

    fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.local_name() == name)
    }

    fn get(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|it| it.name() == name).map(|it| it.value())
    }

    fn text_in(self, name: &str) -> String {
        let holders = self.descendants().filter(|it| it.local_name() == name);
        holders.flat_map(|it| it.descendants()).filter(Node::is_text).filter_map(|it| it.text()).collect()
    }
}

/// An element's qualified name as the source spells it, such as `c:scaling`.
pub fn written_name<'a>(element: Node<'a, 'a>) -> &'a str {
    let tag = &element.document().input_text()[element.range().start + 1..];
    tag.split(|it: char| it.is_whitespace() || it == '>' || it == '/').next().unwrap_or_default()
}

/// An element's namespace prefix with its colon, such as `c:`.
pub fn prefix<'a>(element: Node<'a, 'a>) -> &'a str {
    written_name(element).strip_suffix(element.local_name()).unwrap_or_default()
}
