//! PDF, interpreted by hayro.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hayro::hayro_interpret::font::{Glyph as PdfGlyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    self as interpret, BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt,
};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::canvas::{Canvas, Clip, FAINTEST, Paint};
use super::damage::Damage;
use super::typeset::{Glyph, GlyphJoin};
use super::{Drawing, pixel_size};
use crate::model::Origin;
use crate::read::{Content, ReadError, Visitor, limits};
use crate::scene::{Colour, Scene};

/// hayro measures glyphs in thousandths of an em.
const EM: f64 = 1000.0;

pub fn pages(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    // The parser recovers what it can of a truncated file, and the missing pages would pass for clean. A linearised or
    // incrementally updated file has an earlier `%%EOF` too, so no object may follow the last one.
    let tail = &bytes[bytes.len().saturating_sub(1 << 16)..];
    if memchr::memmem::rfind(tail, b"%%EOF").is_none_or(|end| memchr::memmem::find(&tail[end..], b" obj").is_some()) {
        return Err(ReadError::damaged("PDF", "the file is cut short"));
    }
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Encrypted("PDF"),
        LoadPdfError::Invalid => ReadError::damaged("PDF", "its pages cannot be found"),
    })?;
    limits::require(pdf.pages().len() as u64, limits::PAGES, "pages")?;
    let about = pdf.metadata();
    let fields = [&about.creator, &about.producer, &about.title, &about.keywords].into_iter().flatten();
    let metadata: Vec<_> = fields.map(|field| encoding_rs::UTF_8.decode(field).0).collect();
    let (mut origin, cache) = (Origin::from_metadata(&metadata.join("\n")), InterpreterCache::new());
    let most_steps = limits::PDF_STEPS + limits::PDF_STEPS_PER_BYTE * bytes.len() as u64;
    let damage = Damage::default();
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        (origin.location.page, origin.points) = (Some(number), Some(1.0));
        let sheet = PdfPage { page, cache: &cache, damage: &damage, most_steps };
        let visited = catch_unwind(AssertUnwindSafe(|| visit(origin.clone(), Content::Drawing(&sheet))));
        let too_many =
            ReadError::PastLimit { limit: most_steps, what: "drawing steps on a page, for a file of this size" };
        visited
            .unwrap_or_else(|panic| if panic.is::<TooManySteps>() { Err(too_many) } else { resume_unwind(panic) })?;
    }
    Ok(())
}

struct PdfPage<'a, 'cache> {
    page: &'a Page<'a>,
    cache: &'cache InterpreterCache<'a>,
    damage: &'cache Damage,
    most_steps: u64,
}

/// The panic payload that unwinds out of the interpreter, which has no other way to be stopped.
struct TooManySteps;

impl Drawing for PdfPage<'_, '_> {
    fn bounds(&self) -> Rect {
        let (width, height) = self.page.render_dimensions();
        Rect::new(0.0, 0.0, width.into(), height.into())
    }

    fn scene(&self, turn: Affine) -> Scene {
        let bounds = turn.transform_rect_bbox(self.bounds());
        let transform = turn * self.page.initial_transform(true).to_kurbo();
        Canvas::record(bounds, |canvas| {
            let mut context =
                Context::new(transform, bounds, self.cache, self.page.xref(), InterpreterSettings::default());
            let mut recorder =
                Recorder { canvas, clips: vec![Clip::new(bounds)], opacities: vec![1.0], steps_left: self.most_steps };
            interpret::interpret_page(self.page, &mut context, &mut recorder);
            recorder.canvas
        })
    }

    fn omission(&self) -> Option<&'static str> {
        self.damage.on(self.page).then_some("the page's content is damaged")
    }

    fn render(&self, region: Rect, scale: f64) -> image::RgbaImage {
        let (width, height) = pixel_size(region, scale);
        let mut target = vello_cpu::RenderContext::new(width, height);
        let to_pixels = Affine::translate(-region.origin().to_vec2()).then_scale(scale);
        let transform = to_pixels * self.page.initial_transform(true).to_kurbo();
        // A PDF page has a white background, not a transparent one.
        target.set_paint(vello_cpu::color::palette::css::WHITE);
        target.fill_rect(&Rect::new(0.0, 0.0, width.into(), height.into()));
        let cache = hayro::RenderCache::new();
        hayro::render_into(self.page, &cache, &Default::default(), &Default::default(), &mut target, transform);
        target.flush();
        let mut pixmap = vello_cpu::Pixmap::new(width, height);
        target.render_with(&mut pixmap, &mut Default::default(), Default::default());
        let pixels = pixmap.take_rgba8(vello_cpu::peniko::ImageAlphaType::Alpha);
        image::RgbaImage::from_raw(width.into(), height.into(), pixels).expect("four bytes to a pixel")
    }
}

struct Recorder {
    canvas: Canvas,
    clips: Vec<Clip>,
    opacities: Vec<f32>,
    steps_left: u64,
}

impl Recorder {
    fn step(&mut self) {
        self.steps_left = self.steps_left.checked_sub(1).unwrap_or_else(|| resume_unwind(Box::new(TooManySteps)));
    }

    fn clip(&self) -> Clip {
        *self.clips.last().expect("the page is never popped")
    }

    fn opacity(&self) -> f32 {
        self.opacities.last().copied().unwrap_or(1.0)
    }

    fn colour(&self, paint: &interpret::Paint) -> Option<Colour> {
        let [red, green, blue, alpha] = match paint {
            interpret::Paint::Color(colour) => colour.to_rgba().to_rgba8(),
            interpret::Paint::Pattern(_) => [128, 128, 128, 255],
        };
        let opacity = self.opacity() * f32::from(alpha) / 255.0;
        (opacity >= FAINTEST).then(|| Colour([red, green, blue]).faded(opacity))
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.step();
        let colour = self.colour(&props.paint);
        let scale = props.transform.determinant().abs().sqrt();
        let stroke =
            |stroke: &interpret::StrokeProps| colour.map(|colour| (colour, f64::from(stroke.line_width) * scale));
        let (fill, stroke) = match mode {
            DrawMode::Fill(_) => (colour, None),
            DrawMode::Stroke(props) => (None, stroke(props)),
            DrawMode::FillAndStroke(_, props) => (colour, stroke(props)),
            DrawMode::Invisible => return,
        };
        let is_solid = matches!(&props.paint, interpret::Paint::Color(it) if it.to_rgba().to_rgba8()[3] == u8::MAX);
        let is_plain = props.soft_mask.is_none() && props.blend_mode == BlendMode::Normal;
        let paint = Paint { fill, is_opaque: is_solid && is_plain && self.opacity() == 1.0, stroke, clip: self.clip() };
        self.canvas.path(path.iter().map(|element| props.transform * element), paint);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.step();
        let Some(colour) = self.colour(&props.paint).filter(|_| !matches!(mode, DrawMode::Invisible)) else { return };
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let [x, y, ..] = transform.as_coeffs();
            let (origin, em) = (transform * Point::ZERO, Vec2::new(x, y) * EM);
            let width = match &**glyph {
                PdfGlyph::Outline(outline) => outline.advance_width(),
                PdfGlyph::Type3(drawn) => drawn.advance_width(),
            };
            let advance = width.map_or(0.5, |width| f64::from(width) / EM);
            let text = match glyph.as_unicode() {
                Some(BfString::Char(char)) => char.to_string(),
                Some(BfString::String(text)) => text,
                None => String::new(),
            };
            if text.is_empty()
                || text.contains(|char: char| char.is_control() || ('\u{e000}'..'\u{f900}').contains(&char))
            {
                // A glyph with no usable Unicode mapping is recorded as an outline, for OCR to read.
                self.canvas.outlined_letter(Rect::from_points(origin, origin + em * advance + em.turn_90() * -0.7));
            } else {
                self.canvas.glyph(
                    &Glyph { text: &text, origin, em, advance, bond: GlyphJoin::Unknown, role: None },
                    colour,
                    self.clip(),
                );
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        let bounds =
            props.transform.transform_rect_bbox(Rect::new(0.0, 0.0, image.width().into(), image.height().into()));
        self.canvas.image(bounds, self.clip());
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.step();
        self.clips.push(self.clip().within(clip.path.bounding_box(), clip.path.elements().len()));
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        // A soft mask or a blend mode may let anything show through, so such a group never counts as opaque.
        let most = if mask.is_none() && blend == BlendMode::Normal { 1.0 } else { 1.0_f32.next_down() };
        self.opacities.push(self.opacity() * opacity.min(most));
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }
}
