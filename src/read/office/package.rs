//! Office Open XML: from the main part, through each sheet or slide, to its charts and pictures.
//!
//! A worksheet's drawing is found by its relationships, so its cells are never unpacked.

use std::collections::HashMap;

use roxmltree::Node;

use super::archive::Archive;
use super::cells::Workbook;
use super::xml::{self, Element, finite};
use super::{EMBEDDED_OBJECT, Figures, drawingml};
use crate::model::{Chart, Location};
use crate::read::ReadError;

const NEWER_TYPE: &str = "waterfalls, treemaps and the other charts of Office 2016 are not read: export it as PDF";
/// The uncropped size in the unit of `a:srcRect`, which is a thousandth of a percent.
const WHOLE_CROP: f64 = 100_000.0;

/// The last segment of a relationship's type URI, and its target member, or `None` if the target is external.
type Relationship = (String, Option<String>);

/// The member name that a relationship's target resolves to, relative to a folder.
fn resolved(folder: &str, address: &str) -> String {
    let mut path: Vec<&str> = folder.split('/').filter(|it| !it.is_empty() && !address.starts_with('/')).collect();
    for step in address.split('/').filter(|it| !matches!(*it, "" | ".")) {
        if step == ".." { _ = path.pop() } else { path.push(step) }
    }
    path.join("/")
}

/// The relationships of a part, by id, from its `.rels` file.
fn relationships(archive: &Archive, part: &str) -> Result<HashMap<String, Relationship>, ReadError> {
    let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
    let member = resolved(folder, &format!("_rels/{name}.rels"));
    if !archive.has(&member) {
        return Ok(HashMap::new());
    }
    let text = archive.text(&member)?;
    let document = xml::parse(&member, &text)?;
    let entry = |it: Node| {
        let (kind, address) = (it.get("Type")?.rsplit('/').next()?, it.get("Target")?);
        let target = (it.get("TargetMode") != Some("External")).then(|| resolved(folder, address));
        Some((it.get("Id")?.into(), (kind.into(), target)))
    };
    Ok(document.root_element().all("Relationship").filter_map(entry).collect())
}

fn target_of_kind<'a>(all: &'a HashMap<String, Relationship>, kind: &str) -> Option<&'a str> {
    all.values().filter(|it| it.0 == kind).filter_map(|it| it.1.as_deref()).min()
}

/// The relationship that a namespaced attribute such as `r:id` refers to. An `id` with no namespace is unrelated.
fn related<'a>(all: &'a HashMap<String, Relationship>, element: Node, name: &str) -> Option<&'a Relationship> {
    all.get(element.attributes().find(|it| it.name() == name && it.namespace().is_some())?.value())
}

pub fn walk(archive: &Archive, figures: &mut Figures) -> Result<(), ReadError> {
    let root = relationships(archive, "")?;
    let main = target_of_kind(&root, "officeDocument").ok_or(ReadError::UnknownFormat)?;
    if main.ends_with(".bin") {
        return figures.chart(&Location::default(), "", Ok(Chart::unread("XLSB is not read: save it as XLSX")));
    }
    let (text, parts) = (archive.text(main)?, relationships(archive, main)?);
    let document = xml::parse(main, &text)?;
    let (top, part_of) = (document.root_element(), |it: Node| related(&parts, it, "id")?.1.clone());
    let mut walker = Walker { archive, figures, workbook: None };
    match top.local_name() {
        "workbook" => {
            let sheets = top.all("sheets").flat_map(|it| it.all("sheet"));
            let sheets: Vec<(String, String)> =
                sheets.filter_map(|it| Some((it.get("name")?.into(), part_of(it)?))).collect();
            walker.workbook = Some(Workbook::new(archive, sheets.iter().cloned().collect()));
            sheets.into_iter().try_for_each(|(name, part)| {
                let place = Location { sheet: Some(name), ..Location::default() };
                target_of_kind(&relationships(archive, &part)?, "drawing").map_or(Ok(()), |it| walker.part(it, &place))
            })
        }
        "presentation" => (1..).zip(top.all("sldIdLst").flat_map(|it| it.all("sldId"))).try_for_each(|(number, it)| {
            let place = Location { slide: Some(number), ..Location::default() };
            part_of(it).map_or(Ok(()), |part| walker.part(&part, &place))
        }),
        _ => walker.shapes(top, &parts, &Location::default()),
    }
}

struct Walker<'a, 'f, 'v> {
    archive: &'a Archive<'a>,
    figures: &'a mut Figures<'f, 'v>,
    workbook: Option<Workbook<'a>>,
}

/// The name that the application shows for the shape that holds an element.
fn shape_name<'a>(element: Node<'a, 'a>) -> &'a str {
    let properties = |it: Node<'a, 'a>| it.at("nvGraphicFramePr/cNvPr").or(it.at("docPr"));
    element.ancestors().find_map(properties).and_then(|it| it.get("name")).unwrap_or_default()
}

impl Walker<'_, '_, '_> {
    /// Visits the charts and pictures of a slide, or of a sheet's drawing part.
    fn part(&mut self, part: &str, place: &Location) -> Result<(), ReadError> {
        let parts = relationships(self.archive, part)?;
        let may_show = |kind: &str| matches!(kind, "chart" | "chartEx" | "image" | "oleObject" | "package");
        if !parts.values().any(|it| may_show(&it.0)) {
            return Ok(());
        }
        let text = self.archive.text(part)?;
        self.shapes(xml::parse(part, &text)?.root_element(), &parts, place)
    }

    fn shapes<'x>(
        &mut self,
        top: Node<'x, 'x>,
        parts: &HashMap<String, Relationship>,
        place: &Location,
    ) -> Result<(), ReadError> {
        // Skip `mc:Fallback` content for older programs, previews of OLE objects, picture bullets and backgrounds.
        let is_stand_in = |it: Node| {
            let holds_object = it.local_name() == "object" && it.at("OLEObject").is_some();
            holds_object || matches!(it.local_name(), "Fallback" | "oleObj" | "buBlip" | "bg")
        };
        for element in top.descendants() {
            let (kind, is_drawn) = (element.local_name(), || !element.ancestors().skip(1).any(is_stand_in));
            let unread = |reason| Some(Ok(Chart::unread(reason)));
            let chart = match kind {
                "chart" if is_drawn() => match related(parts, element, "id") {
                    Some((kind, Some(part))) if kind == "chart" => {
                        Some(drawingml::read(self.archive, part, self.workbook.as_mut()))
                    }
                    _ => unread(NEWER_TYPE),
                },
                "oleObj" | "OLEObject" if kind == "OLEObject" || is_drawn() => {
                    let program = element.get("progId").or(element.get("ProgID")).unwrap_or_default().to_lowercase();
                    unread(EMBEDDED_OBJECT).filter(|_| {
                        ["chart", "graph", "excel", "prism", "origin"].iter().any(|it| program.contains(it))
                    })
                }
                "blip" | "imagedata" if is_drawn() => {
                    self.picture(element, parts, place)?;
                    None
                }
                _ => None,
            };
            chart.map_or(Ok(()), |chart| self.figures.chart(place, shape_name(element), chart))?;
        }
        Ok(())
    }

    fn picture<'x>(
        &mut self,
        blip: Node<'x, 'x>,
        parts: &HashMap<String, Relationship>,
        place: &Location,
    ) -> Result<(), ReadError> {
        let cut = blip.parent().and_then(|fill| fill.at("srcRect"));
        let crop =
            ["l", "t", "r", "b"].map(|side| cut.and_then(|it| finite(it.get(side)?)).unwrap_or(0.0) / WHOLE_CROP);
        // Office stores an SVG beside its bitmap. The SVG is more exact, but only a bitmap can be cropped here.
        let drawing = blip.descendants().find(|it| it.local_name() == "svgBlip").filter(|_| crop == [0.0; 4]);
        let forms = drawing.into_iter().chain([blip]);
        let forms: Vec<_> =
            forms.filter_map(|it| ["embed", "id", "link"].iter().find_map(|name| related(parts, it, name))).collect();
        let members: Vec<&str> = forms.iter().filter_map(|it| it.1.as_deref()).collect();
        match (forms.is_empty(), members.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => self.figures.linked_picture(place),
            (false, false) => self.figures.picture(self.archive, place, &members, crop),
        }
    }
}
