//! Gathers the pairs that the contrast rules compare: the failures, and each rule's pairs in every
//! theme.

use std::collections::{BTreeMap, HashMap};

use gridsprite_compile::resolve::color::{Label, ResolvedColor};
use gridsprite_compile::resolve::pair::{Pair, Reason};
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::color::Rgb;

use super::samples::{Sample, Sampler, SharedPicture};
use super::usage::{Usage, Uses};
use super::wording::{needs, shortfalls, some_names};
use crate::render::canvas::TooLarge;

/// A rule over many inks has thousands of pairs. The page has only this many, the closest first.
const MOST_ROWS: usize = 48;
/// This many of a rule's rows are in view before the rest is opened.
const ROWS_IN_VIEW: usize = 4;
/// Once this many failures are in view, those of further themes are folded away.
const FAILURES_IN_VIEW: usize = 12;
const MOST_FAILURES_OF_A_THEME: usize = 24;

pub(super) struct Contrast {
    /// The number of pairs in all the themes together.
    pub total: usize,
    /// The failures of each theme.
    pub failures: Vec<Failures>,
    pub rules: Vec<RuleView>,
    pub pictures: Vec<SharedPicture>,
}

pub(super) struct Failures {
    pub count: usize,
    pub worst: Vec<Failure>,
    pub is_in_view: bool,
}

pub(super) struct Failure {
    pub title: String,
    pub pair: PairView,
    /// Each colour's name, its value and the place where that is written.
    pub sources: [(String, Rgb, String); 2],
}

pub(super) struct RuleView {
    pub title: String,
    /// The rule's thresholds, in words.
    pub needs: String,
    pub in_view: Vec<Row>,
    pub folded: Vec<Row>,
    /// The number of rows past [`MOST_ROWS`].
    pub left_out: usize,
}

/// One pair in every theme. A theme lacks it if an earlier rule has the very same pair there.
pub(super) struct Row {
    pub title: String,
    pub cells: Vec<Option<PairView>>,
}

pub(super) struct PairView {
    pub sample: Sample,
    pub colors: [Rgb; 2],
    pub ratio: String,
    /// The other measures that the rule asks for.
    pub figures: Vec<String>,
    /// A sentence for each measure that falls short. Empty if the pair passes.
    pub shortfalls: Vec<String>,
}

/// A pair, the index of its theme, and its margin.
#[derive(Clone, Copy)]
struct Entry<'a> {
    theme: usize,
    pair: Pair<'a>,
    margin: f64,
}

/// What makes pairs of different themes the same row of a rule.
#[derive(PartialEq, Eq, Hash)]
enum RowKey<'a> {
    Colors([&'a Label; 2]),
    /// The inks that tell two skins apart vary from theme to theme.
    Skins(&'a str),
}

/// Turns pairs into what the page shows of them.
struct Describer<'a> {
    project: &'a Project,
    uses: &'a Uses<'a>,
    sampler: Sampler<'a>,
}

impl Contrast {
    pub fn of(project: &Project) -> Result<Self, TooLarge> {
        let uses = Uses::of(project, &project.themes[0]);
        let mut describer = Describer { project, uses: &uses, sampler: Sampler::new(project) };
        let mut by_rule: BTreeMap<usize, Vec<Entry<'_>>> = BTreeMap::new();
        let mut failures: Vec<Failures> = Vec::new();
        let mut earlier = 0;
        for (index, theme) in project.themes.iter().enumerate() {
            let mut failed: Vec<Entry<'_>> = Vec::new();
            for pair in theme.pairs() {
                let entry = Entry { theme: index, pair, margin: pair.margin() };
                by_rule.entry(pair.rule.range.start).or_default().push(entry);
                if !pair.passes() {
                    failed.push(entry);
                }
            }
            failed.sort_by(|a, b| a.margin.total_cmp(&b.margin));
            let worst = failed.iter().take(MOST_FAILURES_OF_A_THEME);
            let worst = worst.map(|entry| describer.failure(entry)).collect::<Result<_, _>>()?;
            failures.push(Failures {
                count: failed.len(),
                worst,
                is_in_view: earlier < FAILURES_IN_VIEW,
            });
            earlier += failed.len();
        }
        let rules = by_rule.values().map(|entries| describer.rule(entries));
        let rules = rules.collect::<Result<_, _>>()?;
        let total = by_rule.values().map(Vec::len).sum();
        Ok(Self { total, failures, rules, pictures: describer.sampler.pictures })
    }

    pub fn failing_in_all(&self) -> usize {
        self.failures.iter().map(|failures| failures.count).sum()
    }
}

impl RuleView {
    pub fn has_one_row(&self) -> bool {
        self.in_view.len() == 1
    }

    pub fn folded_rows_pass(&self) -> bool {
        let mut pairs = self.folded.iter().flat_map(|row| &row.cells).flatten();
        pairs.all(|pair| pair.shortfalls.is_empty())
    }
}

impl Describer<'_> {
    fn failure(&mut self, entry: &Entry<'_>) -> Result<Failure, TooLarge> {
        let source = |color: &ResolvedColor| {
            let place = color.defined_at();
            (color.name(), color.typed(), format!("{}:{}", place.source.name, place.position().0))
        };
        Ok(Failure {
            title: self.row_title(&entry.pair),
            pair: self.pair(entry)?,
            sources: entry.pair.both().map(source),
        })
    }

    fn rule(&mut self, entries: &[Entry<'_>]) -> Result<RuleView, TooLarge> {
        let all = rows(entries);
        let mut in_view: Vec<Row> = Vec::new();
        for row in all.iter().take(MOST_ROWS) {
            let mut cells: Vec<Option<PairView>> = Vec::new();
            cells.resize_with(self.project.themes.len(), || None);
            for entry in row {
                cells[entry.theme] = Some(self.pair(entry)?);
            }
            in_view.push(Row { title: self.row_title(&row[0].pair), cells });
        }
        // Folding a single row away would save no room.
        let is_long = in_view.len() > ROWS_IN_VIEW + 1;
        let folded = if is_long { in_view.split_off(ROWS_IN_VIEW) } else { Vec::new() };
        Ok(RuleView {
            title: self.rule_title(entries),
            needs: needs(entries[0].pair.least),
            in_view,
            folded,
            left_out: all.len().saturating_sub(MOST_ROWS),
        })
    }

    fn pair(&mut self, Entry { theme, pair, .. }: &Entry<'_>) -> Result<PairView, TooLarge> {
        let usage = self.uses.usage(pair);
        let measures = pair.measures();
        let distance = pair.least.distance.map(|_| format!("distance {}", measures.distance));
        let delta_e = pair.delta_e().map(|(least, _)| format!("ΔE {least:.1}"));
        Ok(PairView {
            sample: self.sampler.sample(pair, usage, &self.project.themes[*theme])?,
            colors: pair.both().map(|color| color.shown),
            figures: distance.into_iter().chain(delta_e).collect(),
            ratio: measures.ratio,
            shortfalls: shortfalls(pair),
        })
    }

    fn row_title(&self, pair: &Pair<'_>) -> String {
        let [subject, other] = pair.both().map(ResolvedColor::name);
        match (pair.reason, self.uses.usage(pair)) {
            (Reason::Skins(skins), _) => skins.replace('`', ""),
            (_, Usage::Inks(_) | Usage::Squares) => format!("{subject} beside {other}"),
            _ => format!("{subject} on {other}"),
        }
    }

    /// Words what a rule compares, as in "pieces on light_square, dark_square".
    fn rule_title(&self, entries: &[Entry<'_>]) -> String {
        let name = |color: &ResolvedColor| match self.uses.ink(color) {
            Some(ink) => self.project.groups[ink.group].name.to_string(),
            None => color.name(),
        };
        let pairs = || entries.iter().map(|entry| &entry.pair);
        let is_on_ground =
            |pair: &&Pair<'_>| !matches!(self.uses.usage(pair), Usage::Inks(_) | Usage::Skins(_));
        let subjects = pairs().map(|pair| pair.subject);
        let (inks, roles): (Vec<&ResolvedColor>, Vec<&ResolvedColor>) =
            subjects.partition(|color| self.uses.ink(color).is_some());
        let subjects = some_names(inks.into_iter().chain(roles).map(name));
        match some_names(pairs().filter(is_on_ground).map(|pair| name(pair.other))) {
            grounds if grounds.is_empty() => format!("The inks of {subjects}"),
            grounds => format!("{subjects} on {grounds}"),
        }
    }
}

/// Matches up a rule's pairs across the themes. The row that is closest to failing comes first.
fn rows<'a>(entries: &[Entry<'a>]) -> Vec<Vec<Entry<'a>>> {
    let mut rows: Vec<Vec<Entry<'a>>> = Vec::new();
    let mut indices: HashMap<(RowKey<'a>, usize), usize> = HashMap::new();
    for entry in entries {
        let key = || match entry.pair.reason {
            Reason::Skins(skins) => RowKey::Skins(skins),
            _ => RowKey::Colors(entry.pair.both().map(|color| &color.label)),
        };
        // A mixed theme can have one label in both its palettes, and then gets a row for each.
        for repeat in 0.. {
            let index = *indices.entry((key(), repeat)).or_insert(rows.len());
            if index == rows.len() {
                rows.push(Vec::new());
            }
            if rows[index].last().is_none_or(|last| last.theme != entry.theme) {
                rows[index].push(*entry);
                break;
            }
        }
    }
    let least = |row: &[Entry<'a>]| row.iter().map(|entry| entry.margin).fold(f64::MAX, f64::min);
    rows.sort_by(|a, b| least(a).total_cmp(&least(b)));
    rows
}
