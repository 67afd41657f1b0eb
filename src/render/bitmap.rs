//! PNG and animated GIF.

use std::fmt;

use super::palette::{Ink, TRANSPARENT};
use super::{Canvas, Image, RenderError};

const MAX_FRAMES: u64 = 2000;
const MAX_PIXELS: u64 = 1 << 31;

fn failed(error: impl fmt::Display) -> RenderError {
    RenderError::Encoding(error.to_string())
}

impl Image {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        let (width, height) = self.canvas.size();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.canvas.palette.colours.concat());
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&self.pixels()).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(bytes)
    }
}

/// A looping GIF, built a frame at a time.
pub(super) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: (u32, u32),
    /// How long a frame should last, and how long those so far do, in hundredths of a second.
    interval: f64,
    elapsed: f64,
    frames: u64,
    /// The pixels on show after the frames so far.
    shown: Vec<Ink>,
}

impl Animation {
    /// Checks that this many frames of this size are within the limits, before any work is done.
    pub(super) fn check_length(
        (width, height): (u32, u32),
        frames: u64,
    ) -> Result<(), RenderError> {
        let pixels = frames.saturating_mul(u64::from(width) * u64::from(height));
        let fits = frames <= MAX_FRAMES && pixels <= MAX_PIXELS;
        if fits { Ok(()) } else { Err(RenderError::TooManyFrames) }
    }

    /// Starts an animation of images from `canvas`. GIF shows at most 50 frames a second.
    pub(super) fn new(canvas: &Canvas, frames_per_second: f64) -> Result<Self, RenderError> {
        let size = canvas.size();
        let palette = &canvas.palette.colours;
        let mut encoder =
            gif::Encoder::new(Vec::new(), size.0 as u16, size.1 as u16, palette.as_flattened())
                .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self {
            encoder,
            size,
            interval: 100.0 / frames_per_second,
            elapsed: 0.0,
            frames: 0,
            shown: Vec::new(),
        })
    }

    /// Adds a frame.
    pub(super) fn add(&mut self, image: &Image) -> Result<(), RenderError> {
        if image.canvas.size() != self.size {
            return Err(failed("the frame is not the size of the animation"));
        }
        self.frames += 1;
        Self::check_length(self.size, self.frames)?;
        let earlier = std::mem::replace(&mut self.shown, image.pixels());
        // Long runs of transparent pixels are what keep a GIF small.
        let mut pixels = self.shown.clone();
        for (pixel, earlier) in pixels.iter_mut().zip(earlier) {
            *pixel = if *pixel == earlier { TRANSPARENT } else { *pixel };
        }
        let (width, height) = (self.size.0 as u16, self.size.1 as u16);
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(TRANSPARENT));
        // Delays are whole numbers, so each makes up for the rounding of those before.
        let delay = ((self.frames as f64 * self.interval - self.elapsed).round() as u16).max(2);
        self.elapsed += f64::from(delay);
        let dispose = gif::DisposalMethod::Keep;
        self.encoder.write_frame(&gif::Frame { delay, dispose, ..frame }).map_err(failed)
    }

    /// The bytes of a GIF file.
    pub(super) fn finish(self) -> Result<Vec<u8>, RenderError> {
        self.encoder.into_inner().map_err(failed)
    }
}
