//! `tuned/lights.py` in plain Rust: orders for rectangles of a million lights, one light at a time.

pub fn main(_: &[String]) {
    let mut lit = vec![vec![0_u32; 1000]; 1000];
    let mut brightness = vec![vec![0_u32; 1000]; 1000];
    for order in super::input().lines() {
        let numbers: Vec<usize> = order.split([' ', ',']).flat_map(str::parse).collect();
        let [x0, y0, x1, y1] = numbers[..] else { panic!("two corners are due") };
        let action = if order.starts_with("toggle") {
            "toggle"
        } else {
            order.split(' ').nth(1).expect("`on` or `off`")
        };
        for y in y0..=y1 {
            let (lit_row, bright_row) = (&mut lit[y], &mut brightness[y]);
            for x in x0..=x1 {
                match action {
                    "on" => {
                        lit_row[x] = 1;
                        bright_row[x] += 1;
                    }
                    "off" => {
                        lit_row[x] = 0;
                        bright_row[x] = bright_row[x].saturating_sub(1);
                    }
                    _ => {
                        lit_row[x] = 1 - lit_row[x];
                        bright_row[x] += 2;
                    }
                }
            }
        }
    }
    println!("{}", lit.iter().flatten().sum::<u32>());
    println!("{}", brightness.iter().flatten().sum::<u32>());
}
