//! SVG, resolved by usvg.

use kurbo::{Affine, PathEl, Point, Rect, Vec2};
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{self, FontData, FontKey, Node};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};

use super::canvas::{Canvas, Clip, FAINTEST, Paint};
use super::typeset::{Glyph, GlyphJoin};
use super::{Drawing, browser, css, markup, matplotlib, pixel_size, roles};
use crate::model::Origin;
use crate::read::{POINTS_PER_PIXEL, ReadError};
use crate::scene::{Colour, Role, Scene};

/// The source of a larger SVG is not embedded in the HTML report.
const MOST_EMBEDDED_BYTES: usize = 2 << 20;

/// The one font that all text is set in, so that results do not depend on the fonts that are installed.
pub struct Font(pub FontData);

impl Default for Font {
    /// Liberation Sans, which has the glyph widths of Arial and Helvetica.
    fn default() -> Self {
        Self(FontData::new(include_bytes!("../../../assets/LiberationSans-Regular.ttf").as_slice(), 0))
    }
}

impl usvg::FontResolver for Font {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(self.0.clone())
    }
}

/// A parsed SVG file.
pub struct Svg {
    tree: usvg::Tree,
    outlined: Vec<String>,
    metadata: String,
    links_a_picture: bool,
    /// Whether the root has an absolute `width`, rather than taking that of the page around it.
    is_sized: bool,
    for_browser: Option<String>,
}

impl Svg {
    /// Parses a file without opening anything that it links to.
    pub fn parse(source: &str, font: &Font) -> Result<Self, ReadError> {
        let source = markup::prepare(source)?;
        let (source, outlined) = matplotlib::name_outlines(&source);
        let source = roles::name_classes(&source);
        let source = css::simplified(&source);
        let document = parse_xml(&source)?;
        let flattened = browser::flattened(&document);
        let document = flattened.as_deref().map_or(Ok(document), parse_xml)?;
        if document.root_element().tag_name().name() != "svg" {
            return Err(ReadError::UnknownFormat);
        }
        let image_href = usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
        // Charts for the web rely on browser defaults: 16 px text, and the window as viewport if none is given.
        let default_size = usvg::Size::from_wh(1200.0, 800.0).expect("positive");
        let options = usvg::Options { font_size: 16.0, default_size, ..Default::default() };
        let tree =
            usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href, font }).map_err(|cause| {
                match cause {
                    usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                        ReadError::PastLimit { limit: 1_000_000, what: "SVG shapes" }
                    }
                    usvg::Error::InvalidSize => ReadError::NoSize,
                    cause => ReadError::damaged("SVG", cause),
                }
            })?;
        let root = document.root_element();
        let can_be_scaled =
            root.has_attribute("viewBox") || root.attribute("width").is_some_and(|it| !it.ends_with('%'));
        let mut words = root.descendants().filter(|it| it.is_text()).filter_map(|it| it.text());
        let lacks_glyphs =
            words.any(|it| !it.is_ascii() && it.contains(|char: char| char.is_alphabetic() && char >= '\u{530}'));
        let text = document.input_text();
        Ok(Self {
            for_browser: (lacks_glyphs && can_be_scaled && text.len() < MOST_EMBEDDED_BYTES).then(|| text.to_owned()),
            tree,
            outlined,
            metadata: markup::metadata(&document),
            links_a_picture: markup::links_a_picture(&document),
            is_sized: document.root_element().attribute("width").is_some_and(|it| !it.ends_with('%')),
        })
    }

    pub(in crate::read) fn origin(&self) -> Origin {
        Origin { points: self.is_sized.then_some(POINTS_PER_PIXEL), ..Origin::from_metadata(&self.metadata) }
    }

    fn group(&self, group: &usvg::Group, outer: GroupState, canvas: &mut Canvas) {
        let transform = outer.transform * affine(group.transform());
        let narrowed = group.clip_path().and_then(|clip| {
            let bounds = (transform * affine(clip.transform())).transform_rect_bbox(rect(clip.root().bounding_box()?));
            let segments = clip
                .root()
                .children()
                .iter()
                .map(|node| if let Node::Path(path) = node { path.data().len() } else { 0 });
            Some(outer.clip.within(bounds, segments.sum()))
        });
        let clip = narrowed.unwrap_or(outer.clip);
        let role = roles::of_id(group.id()).or(outer.role);
        let context = GroupState { transform, clip, opacity: outer.opacity * group.opacity().get(), role };
        if context.opacity < FAINTEST {
            return;
        }
        // cairo composites layers with a filter on a single rectangle. The layers show only when rendered, so record an
        // image. A drop shadow's filter differs in that its region is wider than its group.
        let is_flush = |region: &usvg::NonZeroRect| region.width() <= group.bounding_box().map_or(0.0, |it| it.width());
        if let Some(region) = group.filters_bounding_box().filter(is_flush).filter(|_| group.children().len() == 1) {
            canvas.image(transform.transform_rect_bbox(rect(region.to_rect())), clip);
        }
        let number = group.id().strip_prefix(matplotlib::ID_PREFIX).and_then(|number| number.parse::<usize>().ok());
        if let Some((text, ink)) = number.and_then(|number| self.outlined.get(number)).zip(group.bounding_box()) {
            let origin = transform * Point::new(ink.left().into(), 0.0);
            let advance = f64::from(ink.width()) / matplotlib::EM;
            let em = x_axis(transform) * matplotlib::EM;
            let colour = context.first_fill(group).unwrap_or_default();
            return canvas.glyph(&Glyph { text, origin, em, advance, bond: GlyphJoin::Whole, role }, colour, clip);
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, context, canvas),
                Node::Path(path) if path.is_visible() => context.path(path, canvas),
                Node::Image(image) if image.is_visible() => {
                    canvas.image(transform.transform_rect_bbox(rect(image.bounding_box())), clip);
                }
                Node::Text(text) => self.text(text, context, canvas),
                _ => {}
            }
        }
    }

    fn text(&self, text: &usvg::Text, context: GroupState, canvas: &mut Canvas) {
        let face = self.tree.font(FontKey(0)).and_then(|font| skrifa::FontRef::new(font.as_bytes()).ok());
        let Some(face) = face else { return };
        let widths = face.glyph_metrics(Size::new(1.0), LocationRef::default());
        let units_per_em = f64::from(face.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
        let glyphs: usize = text.layouted().iter().map(|span| span.positioned_glyphs.len()).sum();
        let is_letter = glyphs == 1 && !text.chunks().iter().any(|it| it.anchor() != usvg::TextAnchor::Start);
        let mut bond = if is_letter { GlyphJoin::Unknown } else { GlyphJoin::Apart };
        for span in text.layouted() {
            let fill = span.fill.as_ref().map(|it| (it.paint(), it.opacity()));
            let paint = fill.or(span.stroke.as_ref().map(|it| (it.paint(), it.opacity()))).filter(|_| span.visible);
            let Some(colour) = paint.and_then(|(paint, opacity)| context.colour(paint, opacity)) else { continue };
            for glyph in &span.positioned_glyphs {
                let placed = context.transform * affine(glyph.transform());
                let (origin, em) = (placed * Point::ZERO, x_axis(placed) * units_per_em);
                let advance = widths.advance_width(glyph.id.0.into()).map_or(0.5, f64::from);
                canvas.glyph(
                    &Glyph { text: &glyph.text, origin, em, advance, bond, role: context.role },
                    colour,
                    context.clip,
                );
                bond = GlyphJoin::Together;
            }
        }
    }
}

impl Drawing for Svg {
    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.tree.size().width().into(), self.tree.size().height().into())
    }

    fn scene(&self, turn: Affine) -> Scene {
        let bounds = turn.transform_rect_bbox(self.bounds());
        // Charts for the web often overflow their viewport, and browsers show that part too.
        let clip = Clip::new(bounds.inflate(bounds.width(), bounds.height()));
        Canvas::record(bounds, |mut canvas| {
            self.group(self.tree.root(), GroupState { transform: turn, clip, opacity: 1.0, role: None }, &mut canvas);
            canvas
        })
    }

    fn omission(&self) -> Option<&'static str> {
        self.links_a_picture.then_some("a picture that it links to is not opened: embed it, or check that file")
    }

    fn for_browser(&self) -> Option<&str> {
        self.for_browser.as_deref()
    }

    fn render(&self, region: Rect, scale: f64) -> image::RgbaImage {
        let (width, height) = pixel_size(region, scale);
        let mut pixmap = tiny_skia::Pixmap::new(width.into(), height.into()).expect("not empty");
        let transform = usvg::Transform::from_translate(-region.x0 as f32, -region.y0 as f32);
        resvg::render(&self.tree, transform.post_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
        image::RgbaImage::from_raw(width.into(), height.into(), pixmap.take_demultiplied())
            .expect("four bytes to a pixel")
    }
}

/// What a node inherits from its groups.
#[derive(Clone, Copy)]
struct GroupState {
    transform: Affine,
    clip: Clip,
    opacity: f32,
    role: Option<Role>,
}

impl GroupState {
    fn path(self, path: &usvg::Path, canvas: &mut Canvas) {
        let fill = path.fill().and_then(|fill| self.colour(fill.paint(), fill.opacity()));
        let stroke = path.stroke().and_then(|stroke| {
            let width = f64::from(stroke.width().get()) * self.transform.determinant().abs().sqrt();
            Some((self.colour(stroke.paint(), stroke.opacity())?, width))
        });
        let place = |point: tiny_skia::Point| self.transform * Point::new(point.x.into(), point.y.into());
        let elements = path.data().segments().map(|segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(place(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(place(to)),
            PathSegment::QuadTo(via, to) => PathEl::QuadTo(place(via), place(to)),
            PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(place(first), place(second), place(to)),
            PathSegment::Close => PathEl::ClosePath,
        });
        let is_plain = |fill: &usvg::Fill| matches!(fill.paint(), usvg::Paint::Color(_)) && fill.opacity().get() == 1.0;
        let is_opaque = self.opacity == 1.0 && path.fill().is_some_and(is_plain);
        canvas.path(elements, Paint { fill, is_opaque, stroke, clip: self.clip });
    }

    fn first_fill(self, group: &usvg::Group) -> Option<Colour> {
        group.children().iter().find_map(|node| match node {
            Node::Group(inner) => self.first_fill(inner),
            Node::Path(path) => path.fill().and_then(|fill| self.colour(fill.paint(), fill.opacity())),
            _ => None,
        })
    }

    fn colour(self, paint: &usvg::Paint, opacity: usvg::Opacity) -> Option<Colour> {
        let middle = |stops: &[usvg::Stop]| stops.get(stops.len() / 2).map(usvg::Stop::color);
        let colour = match paint {
            usvg::Paint::Color(colour) => *colour,
            usvg::Paint::LinearGradient(gradient) => middle(gradient.stops())?,
            usvg::Paint::RadialGradient(gradient) => middle(gradient.stops())?,
            usvg::Paint::Pattern(_) => usvg::Color::new_rgb(128, 128, 128),
        };
        let opacity = opacity.get() * self.opacity;
        (opacity >= FAINTEST).then(|| Colour([colour.red, colour.green, colour.blue]).faded(opacity))
    }
}

fn parse_xml(source: &str) -> Result<roxmltree::Document<'_>, ReadError> {
    let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(source, parsing).map_err(|cause| ReadError::damaged("SVG", cause))
}

fn affine(it: usvg::Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

fn rect(it: usvg::Rect) -> Rect {
    Rect::new(it.left().into(), it.top().into(), it.right().into(), it.bottom().into())
}

fn x_axis(transform: Affine) -> Vec2 {
    let [x, y, ..] = transform.as_coeffs();
    Vec2::new(x, y)
}
