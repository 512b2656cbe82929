//! Draws up an army along its own edge, on an open table or a grid.

use super::{Edge, Point};

/// A search for room gives up after so many places.
const MOST_TRIED: usize = 20_000;

/// The third of the table that is nearest to an edge.
#[derive(Clone, Copy, Debug)]
pub struct HomeZone {
    pub edge: Edge,
    /// The north-east corner of the table.
    pub corner: Point,
    /// From one rank or file to the next.
    pub pitch: i32,
    /// Files between one group and the next, if there is room.
    pub gap: i32,
}

impl HomeZone {
    /// A place as (along the edge, in from it). Both sides count from the west or the south, so like
    /// armies mirror each other.
    fn as_seen(self, Point { x, y }: Point) -> (i32, i32) {
        match self.edge {
            Edge::South => (x, y),
            Edge::North => (x, self.corner.y - y),
            Edge::West => (y, x),
            Edge::East => (y, self.corner.x - x),
        }
    }

    fn on_table(self, along: i32, inward: i32) -> Point {
        let (x, y) = match self.edge {
            Edge::South => (along, inward),
            Edge::North => (along, self.corner.y - inward),
            Edge::West => (inward, along),
            Edge::East => (self.corner.x - inward, along),
        };
        Point { x, y }
    }

    /// The table's length along the edge, and its depth.
    fn size(self) -> (i32, i32) {
        let Point { x, y } = self.corner;
        if matches!(self.edge, Edge::North | Edge::South) { (x, y) } else { (y, x) }
    }

    pub fn holds(self, place: Point) -> bool {
        (0..=self.size().1 / 3).contains(&self.as_seen(place).1)
    }

    /// The middle of each unit, where `groups` are their widths in files. The groups stand side by
    /// side about the middle of the edge, in as few ranks as will do. The front is a sixth of the
    /// way across the table, or else as far `back` as may be.
    pub fn line_up(self, groups: &[Vec<i32>], back: bool) -> Vec<Point> {
        let (length, depth) = self.size();
        let widest = |column: &[i32]| column.iter().copied().max().unwrap_or(0);
        let files = |&(ranks, gap): &(usize, i32)| {
            let columns = groups.iter().flat_map(|group| group.chunks(ranks));
            columns.map(widest).sum::<i32>() + gap * (groups.len() as i32 - 1)
        };
        let most_ranks = (depth / 3 / self.pitch + 1).min(200) as usize;
        let mut orders = (1..=most_ranks).flat_map(|ranks| [(ranks, self.gap), (ranks, 0)]);
        // If none fits, the ends of the line will have to look for room behind it.
        let order = orders.find(|order| files(order) <= length / self.pitch + 1).unwrap_or((1, 0));
        let (ranks, gap) = order;

        let front = if back { 0 } else { depth / 6 / self.pitch }.max(ranks as i32 - 1);
        let (mut along, mut places) = ((length - (files(&order) - 1) * self.pitch) / 2, Vec::new());
        for group in groups {
            for column in group.chunks(ranks) {
                let middle = (along + (widest(column) - 1) / 2 * self.pitch).clamp(0, length);
                places.extend(
                    (0..column.len() as i32)
                        .map(|rank| self.on_table(middle, (front - rank) * self.pitch)),
                );
                along += widest(column) * self.pitch;
            }
            along += gap * self.pitch;
        }
        places
    }

    /// `centre`, and then places further and further from it. For a unit so many files wide, they
    /// keep to the line before they leave it, and go back before they go forward.
    pub fn around(self, centre: Point, width: i32) -> impl Iterator<Item = Point> {
        let ((along, inward), (length, depth)) = (self.as_seen(centre), self.size());
        let (pitch, rank_cost) = (self.pitch, 4 * width);
        let furthest = length / pitch + depth / pitch * rank_cost;
        let offsets = (0..=furthest).flat_map(move |cost| {
            (0..=cost / rank_cost).flat_map(move |ranks| {
                let files = cost - ranks * rank_cost;
                [(files, -ranks), (-files, -ranks), (files, ranks), (-files, ranks)]
            })
        });
        offsets
            .map(move |(files, ranks)| (along + files * pitch, inward + ranks * pitch))
            .filter(move |(along, inward)| {
                (0..=length).contains(along) && (0..=depth).contains(inward)
            })
            .take(MOST_TRIED)
            .map(move |(along, inward)| self.on_table(along, inward))
    }
}
