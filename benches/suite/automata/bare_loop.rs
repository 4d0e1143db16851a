//! The limit of a two-state automaton on one core: a bit-plane loop and nothing else, with the rule
//! as data. It runs on AVX2 where there is that.

use std::hint::black_box;
use std::time::Instant;

/// Takes a file of a square torus's cells as bits, the births, the survivals, the generations,
/// and how many threads are each to run all of it. Prints the population, and the loop's own seconds.
pub fn main(args: &[String]) {
    let [file, births, survivals, generations, copies] = args else {
        panic!("five arguments are due")
    };
    let bytes = std::fs::read(file).expect("a file of cells");
    let cells: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    let masks = |counts: &str| {
        std::array::from_fn(|count| u64::from(counts.contains(&count.to_string())).wrapping_neg())
    };
    let rule = black_box([masks(births), masks(survivals)]);
    let [generations, copies] = [generations, copies].map(|n| n.parse().expect("a number"));
    let started = Instant::now();
    let cells = std::thread::scope(|scope| {
        for _ in 1..copies {
            scope.spawn(|| black_box(run(&cells, &rule, generations)));
        }
        run(&cells, &rule, generations)
    });
    let seconds = started.elapsed().as_secs_f64();
    println!("{} {seconds}", cells.iter().map(|word| word.count_ones()).sum::<u32>());
}

/// For a dead cell and a live one, and each count of neighbours: all ones if it will be alive.
type Rule = [[u64; 9]; 2];

/// The words lie in columns, each with a copy of its last word above it and of its first below.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn run(cells: &[u64], rule: &Rule, generations: u64) -> Vec<u64> {
    let side = (cells.len() * 64).isqrt();
    let (columns, tall) = (side / 64, side + 2);
    let word = |at: usize| cells[(at % tall + side - 1) % side * columns + at / tall];
    let mut now: Vec<_> = (0..columns * tall).map(word).collect();
    let (mut next, mut ones, mut twos) = (now.clone(), vec![0; tall], vec![0; tall]);
    let terms = terms(rule);
    for _ in 0..generations {
        for (column, out) in next.chunks_exact_mut(tall).enumerate() {
            let beside = |east: usize| &now[(column + east) % columns * tall..][..tall];
            let (west, middle, east) = (beside(columns - 1), beside(0), beside(1));
            let (ones, twos) = (&mut ones[..tall], &mut twos[..tall]);
            for y in 0..tall {
                let row = middle[y];
                (ones[y], twos[y]) = add(row << 1 | west[y] >> 63, row, row >> 1 | east[y] << 63);
            }
            for y in 1..tall - 1 {
                let (one, carry) = add(ones[y - 1], ones[y], ones[y + 1]);
                let (two, four) = add(twos[y - 1], twos[y], twos[y + 1]);
                let (two, carry) = (two ^ carry, two & carry);
                let part = |first: usize| {
                    let term = |at: usize| terms[first + at] ^ middle[y] & terms[first + at + 1];
                    term(0) ^ one & term(2)
                };
                let high = (four ^ carry) & (part(8) ^ two & part(12));
                out[y] = part(0) ^ two & part(4) ^ high ^ four & carry & part(16);
            }
            (out[0], out[tall - 1]) = (out[tall - 2], out[1]);
        }
        std::mem::swap(&mut now, &mut next);
    }
    now.chunks(tall).flat_map(|column| &column[1..=side]).copied().collect()
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// The rule as exclusive-or terms in the bits of `2 * (neighbours + alive) + alive`.
fn terms(rule: &Rule) -> [u64; 20] {
    let value = |at: usize| rule[at % 2].get((at / 2).wrapping_sub(at % 2)).copied().unwrap_or(0);
    let subsets = |at: usize| (0..=at).filter(move |subset| subset & !at == 0);
    std::array::from_fn(|at| subsets(at).fold(0, |term, subset| term ^ value(subset)))
}
