//! Finding the boxes that overlap, without trying every pair.

use hashbrown::HashMap;

/// Boxes are sorted into bands of this height, and each band is swept from left to right.
const BAND_HEIGHT: f64 = 32.0;

/// The least and the greatest x and y, all finite.
pub(crate) type Rectangle = [[f64; 2]; 2];

/// Gives `found` the indices of every two rectangles that overlap, perhaps more than once.
pub(crate) fn overlapping(rectangles: &[Rectangle], mut found: impl FnMut(usize, usize)) {
    let mut bands: HashMap<i64, Vec<usize>> = HashMap::new();
    for (index, &[[_, top], [_, bottom]]) in rectangles.iter().enumerate() {
        let [first, last] = [top, bottom].map(|y| (y / BAND_HEIGHT).floor() as i64);
        (first..=last).for_each(|band| bands.entry(band).or_default().push(index));
    }
    for mut band in bands.into_values() {
        band.sort_unstable_by(|&a, &b| rectangles[a][0][0].total_cmp(&rectangles[b][0][0]));
        for (place, &index) in band.iter().enumerate() {
            let [[_, top], [right, bottom]] = rectangles[index];
            let begun =
                band[place + 1..].iter().take_while(|&&other| rectangles[other][0][0] <= right);
            for &other in begun {
                if rectangles[other][0][1] <= bottom && top <= rectangles[other][1][1] {
                    found(index, other);
                }
            }
        }
    }
}

/// Whether `test` holds for some interval of the first list and some of the second that overlaps it.
pub(crate) fn any_overlapping(
    lists: [&[[f64; 2]]; 2],
    mut test: impl FnMut(usize, usize) -> bool,
) -> bool {
    let all = (0..2).flat_map(|list| (0..lists[list].len()).map(move |index| (list, index)));
    let mut order: Vec<(usize, usize)> = all.collect();
    let start = |&(list, index): &(usize, usize)| lists[list][index][0];
    order.sort_unstable_by(|a, b| start(a).total_cmp(&start(b)));
    // For each list, the intervals that have begun and are not known to have ended.
    let mut open = [Vec::new(), Vec::new()];
    order.into_iter().any(|(list, index)| {
        open[list].push(index);
        let others = &mut open[1 - list];
        others.retain(|&other: &usize| lists[1 - list][other][1] >= start(&(list, index)));
        others.iter().any(|&other| if list == 0 { test(index, other) } else { test(other, index) })
    })
}

#[test]
fn just_the_pairs_that_overlap_are_found() {
    let spread = |i: u32, step: u32, range: u32| f64::from(i * step % range);
    let corner = |i| [spread(i, 37, 211) - 90.0, spread(i, 53, 197) - 90.0];
    let boxes: Vec<Rectangle> = (0..300)
        .map(|i| [corner(i), [corner(i)[0] + spread(i, 7, 19), corner(i)[1] + spread(i, 11, 71)]])
        .collect();
    let overlap = |a: usize, b: usize, axis: usize| {
        boxes[a][0][axis] <= boxes[b][1][axis] && boxes[b][0][axis] <= boxes[a][1][axis]
    };
    let all = || (0..boxes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));

    let mut found = std::collections::BTreeSet::new();
    overlapping(&boxes, |a, b| _ = found.insert((a.min(b), a.max(b))));
    assert_eq!(found, all().filter(|&(a, b)| overlap(a, b, 0) && overlap(a, b, 1)).collect());

    found.clear();
    let intervals: Vec<_> = boxes.iter().map(|[low, high]| [low[0], high[0]]).collect();
    assert!(!any_overlapping([&intervals[..100], &intervals[100..]], |a, b| !found
        .insert((a, 100 + b))));
    assert_eq!(found, all().filter(|&(a, b)| a < 100 && b >= 100 && overlap(a, b, 0)).collect());
}
