//! Each remedy as edits of a chart part. The schema fixes the order of elements, and Office refuses any other.

use roxmltree::Node;

use crate::model::Edit;
use crate::read::office::xml::{Element, prefix, written_name};

fn setting<'a>(beside: Node<'a, 'a>, name: &str, value: &str) -> String {
    format!(r#"<{}{name} val="{value}"/>"#, prefix(beside))
}

fn removal(element: Node) -> Edit {
    Edit::new(element.range(), "")
}

/// Sets the axis's `min` or `max` to zero. Removes its tick units, which would crowd the longer axis.
pub fn to_zero<'a>(axis: Node<'a, 'a>, end: &str) -> Vec<Edit> {
    let Some(scaling) = axis.at("scaling") else { return Vec::new() };
    let zero = setting(scaling, end, "0");
    let earlier = ["logBase", "orientation", "max"].into_iter().filter_map(|name| scaling.at(name)).next_back();
    let fixed = match (scaling.at(end), earlier, scaling.first_element_child()) {
        (Some(old), ..) => Edit::new(old.range(), zero),
        (None, Some(earlier), _) => Edit::new(earlier.range().end..earlier.range().end, zero),
        (None, None, Some(later)) => Edit::new(later.range().start..later.range().start, zero),
        (None, None, None) => Edit::new(scaling.range(), format!("<{0}>{zero}</{0}>", written_name(scaling))),
    };
    ["majorUnit", "minorUnit"].into_iter().filter_map(|name| axis.at(name)).map(removal).chain([fixed]).collect()
}

pub fn turn<'a>(axis: Node<'a, 'a>) -> Vec<Edit> {
    Vec::from_iter(axis.at("scaling/orientation").map(|it| Edit::new(it.range(), setting(it, "orientation", "minMax"))))
}

/// Turns a group such as `bar3DChart` into its 2-D equivalent, and removes the walls and the depth axis.
pub fn flatten<'a>(group: Node<'a, 'a>) -> Vec<Edit> {
    let Some((area, chart)) = group.parent().and_then(|area| Some((area, area.parent()?))) else { return Vec::new() };
    let (is_bars, is_in_rows) = (group.local_name() == "bar3DChart", group.setting("grouping") == Some("standard"));
    // Unstacked areas that stand one behind another would hide each other in 2-D.
    if group.local_name() == "area3DChart" && is_in_rows && group.all("ser").count() > 1 || !group.has_children() {
        return Vec::new();
    }
    let (name, whole) = (written_name(group), group.range());
    let closing = whole.start + group.document().input_text()[whole.clone()].rfind(name).unwrap_or(0);
    let mut edits =
        Vec::from([whole.start + 1, closing].map(|at| Edit::new(at..at + name.len(), name.replace("3D", ""))));
    let scene = ["view3D", "floor", "sideWall", "backWall"].into_iter().filter_map(|name| chart.at(name));
    let shapes = group.all("ser").chain([group]).filter_map(|it| it.at("shape"));
    let depth = area.all("serAx").chain(group.all("gapDepth")).chain(group.all("axId").skip(2));
    edits.extend(scene.chain(shapes).chain(depth).map(removal));
    let grouping = group.at("grouping").filter(|_| is_bars);
    if is_in_rows {
        edits.extend(grouping.map(|it| Edit::new(it.range(), setting(it, "grouping", "clustered"))));
    } else if grouping.is_some_and(|it| it.get("val").is_some_and(|it| it.ends_with("tacked"))) {
        // 2-D bars are drawn as a stack only with an `overlap` of 100.
        let first_id = group.at("axId").map(|it| it.range().start);
        edits.extend(first_id.map(|at| Edit::new(at..at, setting(group, "overlap", "100"))));
    }
    edits
}
