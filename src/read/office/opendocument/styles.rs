//! The `office:automatic-styles` that hold the settings of a chart's elements, and edits that change a setting.

use std::collections::HashMap;

use roxmltree::Node;

use crate::declared::NumberFormat;
use crate::model::Edit;
use crate::read::office::xml::{Element, finite};

pub struct Styles<'a>(HashMap<&'a str, Node<'a, 'a>>);

impl<'a> Styles<'a> {
    pub fn of(top: Node<'a, 'a>) -> Self {
        let all = top.all("automatic-styles").flat_map(|it| it.children());
        Self(all.filter_map(|style| Some((style.get("name")?, style))).collect())
    }

    fn style(&self, element: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        self.0.get(element.get("style-name")?).copied()
    }

    /// The value of a property in an element's style.
    pub fn get(&self, element: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        self.style(element)?.children().find_map(|properties| properties.get(name))
    }

    pub fn is_on(&self, element: Node<'a, 'a>, name: &str) -> bool {
        self.get(element, name) == Some("true")
    }

    pub fn number(&self, element: Node<'a, 'a>, name: &str) -> Option<f64> {
        finite(self.get(element, name)?)
    }

    /// In points.
    pub fn font_size(&self, element: Node<'a, 'a>) -> Option<f64> {
        finite(self.get(element, "font-size")?.strip_suffix("pt")?)
    }

    /// An element's number format, as far as it changes the meaning: a percentage, a date or a time.
    pub fn format(&self, element: Node<'a, 'a>) -> NumberFormat {
        match self.style(element).and_then(|it| self.0.get(it.get("data-style-name")?)).map(|it| it.local_name()) {
            Some("percentage-style") => NumberFormat::Percent,
            Some("date-style") => NumberFormat::of_code("yyyy-mm-dd"),
            Some("time-style") => NumberFormat::of_code("hh:mm:ss"),
            _ => NumberFormat::default(),
        }
    }

    /// The edits that set one property of an element's style and remove the `dropped` ones. Two axes often share a
    /// style, so the element gets its own copy.
    pub fn changed(&self, element: Node<'a, 'a>, (name, value): (&str, &str), dropped: &[&str]) -> Vec<Edit> {
        let edits = || {
            let (style, text) = (self.style(element)?, element.document().input_text());
            let (properties, own_name) = (style.at("chart-properties")?, style.get("name")?);
            let new_name = format!("ch{}", element.range().start);
            let prefix = element.lookup_prefix(element.tag_name().namespace()?)?;
            let first =
                properties.attributes().next().filter(|_| !self.0.contains_key(new_name.as_str()))?.range().start;
            let old = properties.attributes().filter(|it| it.name() == name || dropped.contains(&it.name()));
            let mut inner = vec![Edit::new(first..first, format!(r#"{prefix}:{name}="{value}" "#))];
            inner.extend(old.map(|it| Edit::new(it.range(), "")));
            let naming =
                |it: Node<'a, 'a>, key: &str| it.attributes().find(|it| it.name() == key && it.value() == own_name);
            inner.push(Edit::new(naming(style, "name")?.range_value(), &new_name));
            let (whole, reference) = (style.range(), naming(element, "style-name")?.range_value());
            let copy = Edit::applied(text, whole.clone(), &inner)?;
            Some(vec![Edit::new(whole.end..whole.end, copy), Edit::new(reference, new_name)])
        };
        edits().unwrap_or_default()
    }
}
