//! The sums that a trial and a pace keep.

use super::{finished, unfinished};
use crate::engine::Engine;
use crate::engine::policy::Stepped;
use crate::engine::policy::pace::{Pace, Review, Trend};
use crate::engine::policy::trial::{Terms, Trial};

const TERMS: Terms = Terms { tile_pace: 10.0, growth: 0.0, allowance: 500.0 };

fn trial_after(steps: &[Stepped]) -> Trial {
    let mut trial = Trial::new(Engine::HashLife, TERMS.tile_pace);
    steps.iter().for_each(|&stepped| trial.add(stepped, TERMS.tile_pace));
    trial
}

fn credit_after(steps: &[Stepped]) -> f64 {
    trial_after(steps).credit(&TERMS)
}

#[test]
fn a_step_under_way_may_cost_what_tiles_would_and_the_allowance() {
    let even = finished(10.0, 100.0);
    assert_eq!(credit_after(&[even, unfinished(30.0, 100.0)]), 300.0 + 500.0 - 100.0);
}

#[test]
fn losses_come_out_of_the_allowance_and_winnings_are_capped_by_the_work() {
    assert_eq!(credit_after(&[finished(20.0, 300.0); 2]), 500.0 - 200.0);
    assert_eq!(credit_after(&[finished(1000.0, 300.0); 2]), 500.0 + 600.0);
}

#[test]
fn growth_is_spread_over_the_trial_and_raises_what_a_step_may_cost() {
    let trial = trial_after(&[finished(20.0, 200.0), finished(20.0, 200.0), unfinished(40.0, 0.0)]);
    assert_eq!([8.0, 30.0].map(|pace| trial.growth(pace)), [0.0, 0.5]);
    assert_eq!(trial.credit(&Terms { growth: 0.5, ..TERMS }), 500.0 + 30.0 * 40.0);
}

#[test]
fn a_long_step_that_would_be_abandoned_is_not_begun() {
    let trial = trial_after(&[finished(1e6, 20e6); 2]);
    let is_lost = |allowance: f64| trial.is_set_to_lose(&Terms { allowance, ..TERMS });
    assert_eq!([59e6, 61e6].map(is_lost), [true, false]);
    assert!(!trial_after(&[finished(1e5, 2e6); 2]).is_set_to_lose(&TERMS));
}

#[test]
fn a_trial_goes_on_only_with_credit_for_a_quarter_more() {
    let goes_on = |work: f64| trial_after(&[unfinished(50.0, work)]).is_worth_continuing(&TERMS);
    assert_eq!([799.0, 800.0].map(goes_on), [true, false]);
}

#[test]
fn work_is_sampled_each_time_that_it_doubles() {
    let generous = Terms { allowance: 1e12, ..TERMS };
    assert_eq!(trial_after(&[finished(1.0, 5e6)]).budget(&generous), 20e6);
    let mut trial = trial_after(&[finished(1.0, 10e6); 3]);
    assert_eq!([4.0, 5.0].map(|left| trial.is_due_for_sampling(left)), [false, true]);
    trial = trial.sampled(0.0);
    let due = [(); 2].map(|()| {
        trial.add(finished(1.0, 15e6), TERMS.tile_pace);
        trial.is_due_for_sampling(1e6)
    });
    assert_eq!(due, [false, true]);
}

#[test]
fn work_is_sampled_early_in_a_run_or_once_hashlife_has_stopped_improving() {
    let first = finished(1.0, 20e6);
    let is_early = |left: f64| trial_after(&[first; 2]).is_due_for_sampling(left);
    assert_eq!([60.0, 61.0].map(is_early), [false, true]);
    let is_due =
        |last: f64| trial_after(&[first, first, finished(2.0, last)]).is_due_for_sampling(20.0);
    assert_eq!([29e6, 30e6].map(is_due), [false, true]);
}

#[test]
fn a_promising_sample_is_taken_again_as_soon_as_hashlife_stops_improving() {
    let mut trial = trial_after(&[finished(1.0, 20e6); 2]).sampled(0.6);
    let is_due = [(2.0, 10e6), (4.0, 20e6)].map(|(generations, work)| {
        trial.add(finished(generations, work), TERMS.tile_pace);
        trial.is_due_for_sampling(1e6)
    });
    assert_eq!(is_due, [false, true]);
}

#[test]
fn a_pace_is_reviewed_at_growing_intervals() {
    let mut pace = Pace::default();
    let review = |pace, growth, trend| Some(Review { pace, growth, trend });
    assert_eq!(pace.add(finished(100.0, 800.0)), review(8.0, 0.0, Trend::Falling));
    assert_eq!(pace.add(finished(30.0, 100.0)), None);
    assert_eq!(pace.add(finished(20.0, 100.0)), review(4.0, 0.0, Trend::Falling));
    assert_eq!(pace.add(finished(100.0, 400.0)), review(4.0, 0.0, Trend::Holding));
    assert_eq!(pace.add(finished(200.0, 1200.0)), review(6.0, 0.01, Trend::Holding));
}

#[test]
fn a_pace_is_sustained_after_four_reviews_with_no_fall() {
    use Trend::{Falling, Holding, Sustained};
    let mut pace = Pace::default();
    let mut generations = 1.0;
    let trends = [9.0, 9.0, 20.0, 19.0, 19.0, 30.0, 20.0, 20.0].map(|cost| {
        generations *= 2.0;
        pace.add(finished(generations, cost * generations)).unwrap().trend
    });
    assert_eq!(
        trends,
        [Falling, Holding, Holding, Holding, Sustained, Sustained, Falling, Holding]
    );
}
