//! Prints figures beside their goals.

pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

pub fn report(what: &str, figure: f64, unit: &str, goal: Goal) {
    let (words, limit, is_met) = match goal {
        Goal::AtLeast(least) => ("at least", least, figure >= least),
        Goal::AtMost(most) => ("at most", most, figure <= most),
    };
    let (goal, verdict) =
        (format!("{words} {limit} {unit}"), if is_met { "met" } else { "MISSED" });
    println!("  {what:<34}{figure:>8.2} {unit:<4}{goal:<18}{verdict}");
}
