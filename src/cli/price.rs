//! `price`: finds what troops and purchases are worth, and judges their listed prices.

use super::arguments::{PriceArguments, Priceable};
use super::job::Job;
use super::job_options::JobOptions;
use super::story::{ShownVariant, story};
use super::{Exit, open};
use crate::analysis::price::{PurchasePrices, TroopPlan};
use crate::error::Error;
use crate::input::Problem;
use crate::output::files;
use crate::output::practice::with_practice;
use crate::output::price::{Priced, documents, file_names, findings, played, summary};
use crate::output::report::Story;
use crate::study::{BASELINE, MIXED_ARMIES, Plan, Study, Variant};
use crate::words::when;

pub fn price(arguments: &PriceArguments) -> Result<Exit, Error> {
    let mut study = open(&arguments.job.study).map_err(Error::input)?;
    (study.plan, study.matchups) = (Plan::default(), Vec::new());
    study.replace_variants(Vec::new(), Vec::new());
    let (plan, has_purchases) = choose(&study, arguments.only).map_err(Error::input)?;
    let options = JobOptions::new(&arguments.job, &study, "price")?;
    let job = Job::start(
        options,
        &study,
        "price",
        Vec::new(),
        &file_names(plan.is_some(), has_purchases),
    )?;
    let (troops, purchases) = job
        .play(|executor| {
            let troops = plan.as_ref().map(|own| own.play(&study, executor)).transpose()?;
            Ok((troops, has_purchases.then(|| PurchasePrices::play(&study, executor))))
        })
        .map_err(Error::input)?;

    let baseline = study.resolved(0);
    let others =
        plan.iter().map(|own| &own.practice).chain(purchases.iter().flat_map(|own| &own.variants));
    study.replace_variants(
        Vec::new(),
        others.map(|own| Variant::new(own.name().to_owned(), own, &baseline)).collect(),
    );
    study.matchups =
        troops.iter().flat_map(|own| &own.fought).map(|own| own.matchup.clone()).collect();
    let priced = Priced { study: &study, troops, purchases };
    let summary = summary(&priced);
    // The study's own armies play only where purchases are priced.
    let shown = ShownVariant {
        variant: BASELINE,
        resolved: &baseline,
        players: None,
        battles: study.battles,
    };
    let story = match has_purchases {
        true => job.play(|executor| story(&study, shown, summary.clone(), executor)),
        false => Story { findings: summary.clone(), ..Story::default() },
    };
    let mut documents = documents(&priced);
    documents.push(Story { played: with_practice(&study, &played(&priced)), ..story }.document());
    let saved = job.save(&study, study.battles, documents);
    job.announce(&summary, || [findings(&priced), String::new()])?;
    saved?;
    job.say(|| {
        job.results_location(&when(
            plan.is_some(),
            format_args!(" --variant \"{MIXED_ARMIES}\";\n{} has their numbers", files::ARMIES),
        ))
    })?;
    Ok(Exit::Done)
}

/// The plan for its troops, if they are to be priced, and whether its purchases are.
fn choose(study: &Study, only: Option<Priceable>) -> Result<(Option<TroopPlan>, bool), Problem> {
    // Without the flag, a folder of prices keeps its own choice.
    let last = study.recorded.as_ref().filter(|own| own.command == "price");
    let is_wanted =
        |kind, file| only.map_or(last.is_none_or(|own| own.wrote(file)), |own| own == kind);
    let plan =
        if is_wanted(Priceable::Troops, files::TROOPS) { TroopPlan::new(study)? } else { None };
    let has_purchases = is_wanted(Priceable::Purchases, files::PURCHASE_WORTH)
        && PurchasePrices::are_possible(study);
    if plan.is_some() || has_purchases {
        return Ok((plan, has_purchases));
    }
    let lacks = match only {
        Some(Priceable::Troops) => "fewer than two troop types",
        Some(Priceable::Purchases) => "no purchase on sale that can be forbidden",
        None => "fewer than two troop types, and no purchase on sale that can be forbidden",
    };
    Err(Problem::new(format!("there is nothing to price: {} has {lacks}", study.system.name)).help(
        "give its `troops` table two rows or more, or give a purchase a price that is a parameter",
    ))
}
