//! A scale with round numbers on it.

use maud::{Markup, html};

use crate::batch::Form;

/// About as many as fit across a phone.
const TICKS: f64 = 5.0;

pub struct Axis {
    least: f64,
    most: f64,
    step: f64,
    form: Form,
}

impl Axis {
    /// From a tick at or below all the `values` to one at or above them.
    pub fn around(values: impl IntoIterator<Item = f64>, form: Form) -> Self {
        let axis = Self::exactly(values, form, 0.0);
        let [least, most] =
            [(axis.least / axis.step + 1e-9).floor(), (axis.most / axis.step - 1e-9).ceil()];
        Self { least: least * axis.step, most: most.max(least + 1.0) * axis.step, ..axis }
    }

    /// From the least of the `values` to the most, with ticks no closer than `finest`.
    pub fn exactly(values: impl IntoIterator<Item = f64>, form: Form, finest: f64) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (least, most) = finite
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        let room = if most - least > 1e-6 { 0.0 } else { finest.max(0.01) };
        let (least, most) = (least - room, most + room);
        let rough = ((most - least) / TICKS).max(finest);
        let power = (-9..19)
            .map(|power| 10_f64.powi(power))
            .take_while(|&power| power <= rough)
            .last()
            .unwrap_or(rough);
        let step = [1.0, 2.0, 5.0]
            .map(|times| times * power)
            .into_iter()
            .find(|&step| step >= rough * 0.999)
            .unwrap_or(10.0 * power);
        Self { least, most, step, form }
    }

    /// From 0 to 100.
    pub fn place(&self, value: f64) -> f64 {
        (((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0) * 10_000.0).round()
            / 100.0
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let first = (self.least / self.step - 1e-9).ceil();
        (0..12)
            .map(move |count| (first + f64::from(count)) * self.step)
            .take_while(|tick| *tick <= self.most + self.step * 1e-6)
    }

    fn label(&self, tick: f64) -> String {
        let (scale, sign) = if self.form == Form::Mean { (1.0, "") } else { (100.0, "%") };
        format!("{}{sign}", (tick * scale * 1e6).round() / 1e6 + 0.0)
    }

    /// `from` is the edge that they are placed from: "left" or "bottom".
    pub fn labels(&self, from: &str) -> Markup {
        html! {
            @for tick in self.ticks() {
                span style={ (from) ":" (self.place(tick)) "%" } { (self.label(tick)) }
            }
        }
    }

    pub fn places(&self) -> impl Iterator<Item = f64> {
        self.ticks().map(|tick| self.place(tick))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<String> {
        axis.ticks().map(|tick| axis.label(tick)).collect()
    }

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        assert_eq!(
            labels(&Axis::around([-0.13, 0.27], Form::Gap)),
            ["-20%", "-10%", "0%", "10%", "20%", "30%"]
        );
        assert_eq!(labels(&Axis::exactly([1.0, 3.0], Form::Mean, 1.0)), ["1", "2", "3"]);
    }

    #[test]
    fn one_value_or_none_still_makes_a_scale() {
        assert_eq!(Axis::exactly([7.0], Form::Mean, 1.0).place(7.0), 50.0);
        assert!(Axis::around([f64::INFINITY], Form::Rate).place(0.0).is_finite());
    }
}
