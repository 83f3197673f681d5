use super::*;
use crate::budget::Budget;

/// The definition, one heap after another.
fn plain(links: &[Link], mut values: Vec<u32>, len: usize) -> Vec<u32> {
    let mut reached_by = vec![0; links.len() + 1];
    for heap in values.len()..len {
        for link in links.iter().filter(|link| link.distance <= heap) {
            let option = values[heap - link.distance] ^ u32::from(link.xor);
            reached_by.get_mut(option as usize).into_iter().for_each(|by| *by = heap + 1);
        }
        values.push(reached_by.iter().take_while(|&&by| by == heap + 1).count() as u32);
    }
    values
}

fn computed(rule: &Recurrence, given: &[u32], len: usize, budget: &Budget) -> Vec<u32> {
    let (mut cursor, mut values) = (Cursor::default(), given.to_vec());
    cursor.push(given.len(), |index| given[index], budget).unwrap();
    while values.len() < len {
        let (first, count) = (cursor.end(), (values.len() / 2 + 7).min(len - values.len()));
        cursor.advance(rule, count, budget).unwrap();
        let run = cursor.run(first..cursor.end());
        values.extend((0..count).map(|index| run.get(index)));
    }
    values
}

/// About `count` links no shorter than `least`, with each xor below `xors`.
fn random_links(rng: &mut fastrand::Rng, count: usize, least: usize, xors: u16) -> Vec<Link> {
    let distances = least..least + rng.choice([40, 300, 900]).unwrap().max(count / 4);
    let link = |_| Link::new(rng.usize(distances.clone()), rng.u16(..xors));
    let mut links = Vec::from_iter((0..count).map(link));
    links.sort_unstable();
    links
}

#[test]
fn every_size_of_vector_agrees_with_the_definition() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::new().threads(1));
    let shapes =
        [(0, 1), (9, 4), (30, 16), (100, 32), (300, 1), (250, 64), (900, 300), (2500, 512)];
    let mut largest = 0;
    for ((count, xors), least) in shapes.into_iter().flat_map(|shape| [1, 2, 4].map(|n| (shape, n)))
    {
        let links = random_links(&mut rng, count, least, xors);
        let value = |_| if rng.u8(..9) == 0 { ABSENT } else { rng.u16(..xors).into() };
        let given = Vec::from_iter((0..(least - 1) * 150).map(value));
        let len = if count < 300 { 9000 } else { 1500 };
        let expected = plain(&links, given.clone(), len);
        largest = expected[given.len()..].iter().copied().fold(largest, u32::max);
        for simd in Simd::available_or_modelled() {
            let rule = Recurrence::new(links.clone(), Seed::default(), simd);
            assert!(computed(&rule, &given, len, &budget) == expected, "{count} {least} {simd:?}");
        }
    }
    assert!(largest > 255, "{largest}");
}

#[test]
fn values_past_the_last_plane_agree_with_the_definition() {
    let links =
        Vec::from_iter((1..1200).chain([1500, 2001]).map(|distance| Link::new(distance, 0)));
    let expected = plain(&links, Vec::new(), 4000);
    for simd in Simd::available() {
        let rule = Recurrence::new(links.clone(), Seed::default(), simd);
        assert!(computed(&rule, &[], 4000, &Budget::new()) == expected, "{simd:?}");
    }
}

#[test]
fn threads_agree_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(2);
    let link = |_| Link::new(rng.usize(1..30_000), rng.u16(..200));
    let mut links = Vec::from_iter((0..1200).map(link));
    links.sort_unstable();
    let expected = plain(&links, Vec::new(), 45_000);
    for simd in Simd::available() {
        let rule = Recurrence::new(links.clone(), Seed::default(), simd);
        assert!(computed(&rule, &[], 45_000, &Budget::new().threads(3)) == expected, "{simd:?}");
    }
}
