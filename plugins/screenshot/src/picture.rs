//! Reading PNG and JPEG files into pixels.

use std::io::Cursor;

use png::Transformations;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Two pictures of this size fit in a plugin's default memory.
const MAX_BYTES: usize = 96 << 20;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    channels: usize,
    samples: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NoPicture,
    TooLarge,
}

pub fn is_jpeg(file: &[u8]) -> bool {
    file.starts_with(&[0xff, 0xd8])
}

impl Picture {
    pub fn decode(file: &[u8]) -> Result<Self, Unreadable> {
        if is_jpeg(file) {
            return Self::from_jpeg(file);
        }
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().or(Err(Unreadable::NoPicture))?;
        let mut samples = buffer(reader.output_buffer_size())?;
        let frame = reader
            .next_frame(&mut samples)
            .or(Err(Unreadable::NoPicture))?;
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            channels: frame.color_type.samples(),
            samples,
        })
    }

    fn from_jpeg(file: &[u8]) -> Result<Self, Unreadable> {
        let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
        decoder.decode_headers().or(Err(Unreadable::NoPicture))?;
        let (width, height) = decoder.dimensions().ok_or(Unreadable::NoPicture)?;
        let mut samples = buffer(decoder.output_buffer_size())?;
        decoder
            .decode_into(&mut samples)
            .or(Err(Unreadable::NoPicture))?;
        Ok(Self {
            width,
            height,
            channels: samples.len() / (width * height).max(1),
            samples,
        })
    }

    pub fn row(&self, y: usize) -> &[u8] {
        let length = self.width * self.channels;
        &self.samples[y * length..][..length]
    }

    /// Red, green and blue. A screenshot is opaque.
    pub fn colour(&self, x: usize, y: usize) -> [u8; 3] {
        let pixel = &self.samples[(y * self.width + x) * self.channels..];
        match self.channels {
            ..3 => [pixel[0]; 3],
            _ => [pixel[0], pixel[1], pixel[2]],
        }
    }
}

fn buffer(size: Option<usize>) -> Result<Vec<u8>, Unreadable> {
    let size = size.filter(|&size| size <= MAX_BYTES);
    Ok(vec![0; size.ok_or(Unreadable::TooLarge)?])
}
