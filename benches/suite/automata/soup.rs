//! A square of cells, each alive with a chance of a half, in the forms that its readers take.

use fastrand::Rng;

pub struct Soup {
    side: usize,
    /// Row by row. The side is a whole number of words.
    words: Vec<u64>,
}

impl Soup {
    pub fn new(side: usize) -> Soup {
        let mut rng = Rng::with_seed(side as u64);
        Soup { side, words: (0..side * side / 64).map(|_| rng.u64(..)).collect() }
    }

    fn rows(&self, [dead, alive]: [char; 2]) -> impl Iterator<Item = Vec<char>> {
        let cells =
            move |word: u64| (0..64).map(move |x| if word >> x & 1 == 1 { alive } else { dead });
        self.words
            .chunks(self.side / 64)
            .map(move |row| row.iter().copied().flat_map(cells).collect())
    }

    pub fn bits(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub fn picture(&self) -> String {
        self.rows(['_', '*']).flat_map(|row| row.into_iter().chain(['\n'])).collect()
    }

    /// In lines of at most 70, and with the letters that Golly writes under such a rule.
    pub fn rle(&self, rule: &str) -> String {
        let letters = if rule.starts_with('B') { ['b', 'o'] } else { ['.', 'A'] };
        let mut text = format!("x = {0}, y = {0}, rule = {rule}\n", self.side);
        let mut line_start = text.len();
        for (y, mut row) in self.rows(letters).enumerate() {
            row.push(if y + 1 < self.side { '$' } else { '!' });
            for run in row.chunk_by(char::eq) {
                let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
                if text.len() - line_start + count.len() >= 70 {
                    text.push('\n');
                    line_start = text.len();
                }
                text.push_str(&count);
                text.push(run[0]);
            }
        }
        text + "\n"
    }
}
