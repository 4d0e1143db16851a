//! Pictures read back from their files.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

pub type Color = [u8; 3];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Color>,
}

impl Picture {
    pub fn of_png(path: &Path) -> Picture {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        let pixels = bytes.as_chunks().0.to_vec();
        Picture { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// Each frame as a viewer shows it: drawn over those before.
    pub fn of_gif(path: &Path) -> Vec<Picture> {
        let mut decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
        let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
        let palette: Vec<Color> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
        let mut picture = Picture { width, height, pixels: vec![[0; 3]; width * height] };
        let mut frames = vec![];
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
            assert!(frame.delay >= 2, "browsers slow a shorter frame down");
            for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
                let start = (usize::from(frame.top) + y) * width + usize::from(frame.left);
                for (x, &index) in
                    row.iter().enumerate().filter(|(_, i)| Some(**i) != frame.transparent)
                {
                    picture.pixels[start + x] = palette[usize::from(index)];
                }
            }
            frames.push(picture.clone());
        }
        frames
    }

    /// One cell of a board of this size. Cells are square, and the margin is even and less than half of one.
    pub fn cell(&self, (columns, rows): (usize, usize), x: usize, y: usize) -> Picture {
        let side = (self.width - self.height) / (columns - rows);
        let margin = (self.width - columns * side) / 2;
        let row = |line| {
            &self.pixels[(margin + y * side + line) * self.width + margin + x * side..][..side]
        };
        Picture { width: side, height: side, pixels: (0..side).flat_map(row).copied().collect() }
    }

    pub fn middle(&self) -> Color {
        self.pixels[self.height / 2 * self.width + self.width / 2]
    }

    pub fn places_of(&self, color: Color) -> Vec<(usize, usize)> {
        let indexes = (0..self.pixels.len()).filter(|&index| self.pixels[index] == color);
        indexes.map(|index| (index % self.width, index / self.width)).collect()
    }

    /// The middle of the pixels of one colour.
    pub fn centre_of(&self, color: Color) -> (f64, f64) {
        let places = self.places_of(color);
        assert!(!places.is_empty(), "nothing has the colour {color:?}");
        let (x, y) = places.iter().fold((0, 0), |sum, place| (sum.0 + place.0, sum.1 + place.1));
        (x as f64 / places.len() as f64, y as f64 / places.len() as f64)
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Color {
        self.pixels[y.round() as usize * self.width + x.round() as usize]
    }

    pub fn colors(&self) -> HashSet<Color> {
        self.pixels.iter().copied().collect()
    }
}
