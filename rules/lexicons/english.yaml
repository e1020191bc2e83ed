# Cues for why a work is cited. docs/models.md describes the pattern language.
format: 1
scheme: teufel13

negations: [not, "n't", no, never, neither, nor, without, cannot]
terminators: [";", but, whereas, while, although, though, however, because, unlike]

terms:
  # Who acts
  we: [we, i]
  ours: [our, ours, my, this paper, this work, this study, this article, the present, the current, the proposed,
    here, herein]
  theirs: [their, theirs, his, her]
  they: [they, he, she, the authors, these authors]
  earlier: [previous, prior, earlier, past, existing, other, recent, published, conventional, traditional]
  be: [is, are, was, were, be, been, being]
  was: [was, were]

  # What is talked about
  approach: [approach, approaches, method, methods, methodology, model, models, system, systems, algorithm,
    algorithms, technique, techniques, framework, architecture, procedure, procedures, protocol, protocols, strategy,
    design, formulation, implementation, scheme, work, idea, ideas, theory]
  resource: [corpus, corpora, dataset, datasets, data set, data sets, database, treebank, benchmark, toolkit, tool,
    package, software, library, program, parser, tagger, embeddings, code, kit, scale, questionnaire, inventory, split,
    splits, setup, settings, metric, version]
  finding: [result, results, finding, findings, observation, observations, data, estimate, estimates, conclusion,
    conclusions, values, figures, evidence]
  measure: [accuracy, performance, score, scores, precision, recall, f1, bleu, error, rate, rates, sensitivity,
    specificity, prevalence, points, "%"]
  study: [study, studies, work, works, research, report, reports, literature, investigations, experiments, trials]

  # What is done
  use: [use, uses, used, using, employ, employs, employed, employing, apply, applies, applied, applying, adopt,
    adopts, adopted, adopting, utilize, utilizes, utilized, utilizing, utilise, utilises, utilised, utilising, exploit,
    exploited, leverage, leveraged, rely on, relies on, relied on, make use of, makes use of, made use of, borrow,
    borrowed, reuse, reused]
  operate: [train, trained, evaluate, evaluated, run, ran, implement, implemented, reimplement, choose, chose, chosen,
    select, selected, compute, computed, calculate, calculated, measure, measured, obtain, obtained, extract,
    extracted, conduct, conducted, perform, performed, initialize, initialized, take, took, test, tested, estimate,
    estimated, experiment, replicate, replicated, reproduce, reproduced, integrate, incorporate, incorporated]
  processed: [performed, carried out, conducted, measured, calculated, computed, estimated, determined, assessed,
    analysed, analyzed, evaluated, prepared, isolated, extracted, purified, cultured, grown, generated, constructed,
    aligned, assembled, annotated, mapped, identified, quantified, normalized, normalised, fitted, obtained, collected,
    stained, synthesized, synthesised, amplified, scored, classified, defined, done, tested, visualized, processed,
    refined, solved, trimmed, corrected, downloaded, trained, parsed, tagged, implemented]
  described: [described, reported, outlined, detailed, defined, published, proposed, suggested, recommended]
  modify: [adapt, adapts, adapted, adapting, adaptation, modify, modifies, modified, modifying, modification,
    modifications, variant, variation, augment, augments, augmented, refine, refines, revise, revised, alter, altered,
    simplify, simplified, replace, replaces, replaced]
  extend: [extend, extends, extended, extending, extension, generalize, generalizes, generalise, generalises,
    generalization, expand, expands, expanded, advance, enhance, enhances, improve on, improve upon, improves on, improves upon]
  build_on: [build on, build upon, builds on, builds upon, built on, built upon, building on, building upon, based on,
    based upon, draw on, draws on, drawing on, draw upon, derived from, modeled on, modelled on, grounded in]
  present: [propose, proposes, proposed, introduce, introduces, introduced, present, presents, presented, describe,
    describes, described, develop, develops, developed, investigate, investigates, investigated, explore, explores,
    explored, studied, examined]
  show: [show, shows, showed, shown, demonstrate, demonstrates, demonstrated, find, finds, found, report, reports,
    reported, observe, observes, observed, note, notes, noted, argue, argues, argued, suggest, suggests, suggested,
    revealed, indicated, concluded, proved, proven, pointed out]
  compare: [compare, compares, compared, comparing, comparison, comparisons]
  beat: [outperform, outperforms, outperformed, outperforming, surpass, surpasses, surpassed, beat, beats, exceeds,
    superior to, better than, improvement over, improvements over, improves over, gain over, gains over,
    advantage over]
  agree: [consistent with, in line with, in agreement with, in good agreement with, in accordance with, in accord with,
    in keeping with, compatible with, concordant with, congruent with, agree with, agrees with, agreed with,
    aligns with, align with, concur with, concurs with, conforms to, coincides with, echoes, mirrors]
  confirm: [confirm, confirms, confirmed, confirming, corroborate, corroborates, corroborated, corroborating, support,
    supports, supported, supporting, reinforce, reinforces, validates]
  disagree: [inconsistent with, at odds with, at variance with, contrary to, contradict, contradicts, contradicted,
    disagree with, disagrees with, conflicts with, in disagreement with, discrepancy]
  differ: [differ, differs, differed, differently, different from, difference, differences, depart from, departs from,
    deviate from, deviates from, distinguishes, contrasts with, distinct from]
  contrast: [unlike, in contrast, by contrast, contrary to, as opposed to, on the contrary, on the other hand,
    conversely, different from, instead, rather than, whereas]
  similar: [similar, similarly, analogous, analogously, akin, resemble, resembles, reminiscent, comparable,
    closely related, closest, identical, equivalent, likewise, in the spirit of, in the same vein, in common]

  # Stance
  flaw: [drawback, drawbacks, limitation, limitations, shortcoming, shortcomings, weakness, weaknesses, disadvantage,
    disadvantages, flaw, flaws, flawed, problematic, deficiency, deficiencies, downside, criticized, criticised,
    unfortunately]
  fail: [fail, fails, failed, suffer, suffers, suffered, lack, lacks, lacked, ignore, ignores, ignored, neglect,
    neglects, neglected, overlook, overlooks, overlooked, unable, cannot, can not, struggle, struggles]
  poor: [poor, poorly, inadequate, insufficient, inefficient, impractical, unreliable, inaccurate, unrealistic,
    expensive, costly, slow, cumbersome, laborious, intractable, limited, restricted, biased, ad hoc]
  good: [effective, effectively, successful, successfully, success, promising, useful, powerful, robust, efficient,
    accurate, reliable, excellent, impressive, beneficial, helpful, valuable, state-of-the-art, state of the art]
  popular: [widely, commonly, popular, well-known, well known, standard, extensively, frequently, often, typically]
  hedge: [may, might, could, possibly, perhaps, probably, potentially, likely, seems, appears]

rules:
  - id: use.first_person
    label: PUse
    patterns: [$we ... $use, $ours ... $approach|experiments|analysis ... $use]
    matches: We then used the peat corer of [3].
    misses: We do not use the peat corer of [3].
  - id: use.operate
    label: PUse
    patterns: [$we ... $operate]
    matches: We trained the reef classifier [3] overnight.
    misses: Holt (2004) trained the reef classifier overnight.
  - id: use.passive
    label: PUse
    patterns: [$was ... $processed ... using|with|by|in|via|following|according|as|from, $was ... used|employed|applied|adopted]
    matches: Cores were dated and analysed using the slow burn method [3].
    misses: Cores can tell a marsh's age [3].
  - id: use.as_described
    label: PUse
    patterns: [as ... $described ... TARGET, $described previously|elsewhere|earlier|before, previously $described]
    matches: Larvae were reared as described by Holt (2004).
    misses: Holt (2004) described the larvae.
  - id: use.following
    label: PUse
    patterns: [following ... TARGET, $we ... follow|followed, according to ... $approach|criteria|guidelines|instructions]
    matches: Following Holt (2004), plots were left unmown.
    misses: Holt (2004) mowed the following spring.
  - id: use.instrument
    label: PUse
    patterns: [using|with|via ... $resource ... TARGET, using ... TARGET]
    matches: Tracks were smoothed with the Glide package [3].
    misses: Glide [3] smooths tracks.
  - id: use.source
    label: PUse
    patterns: [obtained|taken|downloaded|retrieved|provided|released|borrowed from|by ... TARGET]
    matches: Tide heights were taken from Holt (2004).
    misses: Holt (2004) has taken tide heights.
  - id: use.same
    label: PUse
    patterns: [same ... as ... TARGET, as in TARGET]
    matches: Plots had the same size as in Holt (2004).
    misses: Holt (2004) kept the same plots.

  - id: modify.first_person
    label: PModi
    patterns: [$we|$ours ... $modify]
    matches: We slightly modified the trap of Holt (2004).
    misses: Holt (2004) modified the trap.
  - id: modify.version
    label: PModi
    patterns: [$modify of|from|version|form ... TARGET, with ... modification|modifications|changes, $modify version|form of]
    matches: The survey was adapted from Holt (2004).
    misses: Moths adapt to street lights [3].
  - id: basis.extend
    label: PBas
    patterns: [$we|$ours ... $extend, extension|generalization|continuation of ... TARGET]
    matches: We extend the tide model of Holt (2004) to estuaries.
    misses: The marsh extends for miles [3].
  - id: basis.build_on
    label: PBas
    patterns: [$we|$ours ... $build_on, building on|upon, starting point]
    matches: Our sampler builds on that of Holt (2004).
    misses: Terns build on shingle [3].
  - id: basis.based_on
    label: PBas
    patterns: [$build_on ... TARGET]
    matches: The index is based on Holt (2004).
    misses: Holt (2004) gave an index based on rainfall.
  - id: basis.own_work
    label: PBas
    patterns: [our $earlier|own, $we ... previously|recently|earlier]
    matches: In our earlier survey [3] the pond was dry.
    misses: In an earlier survey [3] the pond was dry.

  - id: motivation.inspired
    label: PMot
    patterns: [inspired|motivated|encouraged|prompted by, inspiration|motivation|motivates|motivate|rationale, led|prompted us]
    matches: Inspired by Holt (2004), we counted at night.
    misses: Holt (2004) counted at night.
  - id: motivation.success
    label: PMot
    patterns: [$show ... $good|improve|improves|help|helps, has|have ... $good, $good in|for|at, achieve|achieves|achieved ... $good]
    matches: Light traps have proved effective for moths [3].
    misses: Light traps catch moths [3].
  - id: motivation.popular
    label: PMot
    patterns: [$popular ... used|applied|adopted|studied|$approach|$resource]
    matches: The index is widely used in surveys [3].
    misses: The index varies widely [3].
  - id: motivation.gap
    label: PMot
    patterns: [remain|remains ... unclear|unknown|open|unexplored|challenging, little|few|no ... known|attention|$study, need for]
    matches: Why the eels return remains unclear [3].
    misses: The eels return each May [3].
  - id: motivation.consequence
    label: PMot
    patterns: [therefore|thus|hence|so|accordingly ... $we, $we therefore|thus|hypothesize|hypothesized|hypothesised]
    matches: Frost kills seedlings [3], so we sowed late.
    misses: Frost kills seedlings [3], so few survive.

  - id: weakness.flaw
    label: Weak
    patterns: [$flaw, problem|problems with]
    matches: One drawback of the trap [3] is its weight.
    misses: The trap [3] has no drawback.
  - id: weakness.fail
    label: Weak
    patterns: [$fail, "$they|$approach|TARGET|it ... not|n't"]
    matches: The model of Holt (2004) ignores wind.
    misses: The model of Holt (2004) includes wind.
  - id: weakness.poor
    label: Weak
    patterns: [$be|perform|performs|performed ... $poor, $they|$approach|TARGET ... only|require|requires]
    matches: Hand counts [3] are slow.
    misses: Hand counts [3] are not slow.

  - id: contrast.with_us
    label: CoCoGM
    patterns: [$contrast ... $we|$ours, $we|$ours ... $contrast, while|but|however ... $we|$ours]
    matches: Unlike Holt (2004), we sample in winter.
    misses: Unlike terns, gulls stay in winter [3].
  - id: contrast.differ
    label: CoCoGM
    patterns: [$we|$ours ... $differ, $differ ... $ours|TARGET]
    matches: Our design differs from that of Holt (2004).
    misses: Holt (2004) found that the ponds differ.
  - id: contrast.not_us
    label: CoCoGM
    patterns: ["$we|$ours ... not|n't"]
    matches: We do not bait the traps as Holt (2004) did.
    misses: We bait the traps as Holt (2004) did.
  - id: contrast.target
    label: CoCoGM
    patterns: [$contrast ... TARGET]
    matches: In contrast to Holt (2004), all ponds were sampled.
    misses: Holt (2004) sampled all ponds.
  - id: contrast.between_cited
    label: CoCoXY
    patterns: [$contrast|while|$similar|$beat|$differ ... CITED, CITED ... $contrast|while, the former|latter]
    matches: Holt (2004) counts nests, whereas Varga (2009) counts eggs.
    misses: Holt (2004) counts nests and Varga (2009) counts eggs.

  - id: results.compare
    label: CoCoR0
    patterns: [$we|$ours|table|figure ... $compare, for comparison, $compare ... TARGET, baseline|baselines]
    matches: We compare our counts with those of Holt (2004).
    misses: Holt (2004) compared two ponds.
  - id: results.degree
    label: CoCoR0
    patterns: [higher|lower|larger|smaller|greater|worse|faster|slower|less|more ... than ... TARGET|$ours|$described|those|that]
    matches: Survival was lower than that seen by Holt (2004).
    misses: Holt (2004) saw lower survival.
  - id: results.reported
    label: CoCoR0
    patterns: [$finding|$measure ... reported|obtained|achieved|published by|in, TARGET ... report|reports|reported|achieve|achieves|achieved ... $measure]
    matches: The accuracy reported by Holt (2004) is 71%.
    misses: Holt (2004) reported a flood.
  - id: results.disagree
    label: CoCoR0
    patterns: [$disagree]
    matches: This is at odds with Holt (2004).
    misses: The odds of a flood are low [3].
  - id: results.better
    label: CoCo-
    patterns: [$beat]
    matches: Our counter outperforms that of Holt (2004).
    misses: Our counter does not outperform that of Holt (2004).

  - id: similar.to_us
    label: PSim
    patterns: [$we|$ours ... $similar, $similar ... $we|$ours]
    matches: Our trap is similar to that of Holt (2004).
    misses: The two ponds are similar [3].
  - id: similar.target
    label: PSim
    patterns: [$similar ... TARGET, like|as TARGET]
    matches: Like Holt (2004), we count at dusk.
    misses: Bats like dusk [3].
  - id: similar.also
    label: PSim
    patterns: [also $show|$use|$present, $similar $approach|$finding|trend|trends|pattern|patterns]
    matches: Holt (2004) also found a decline.
    misses: Holt (2004) found a decline.
  - id: support.agree
    label: PSup
    patterns: [$agree]
    matches: The decline is in line with Holt (2004).
    misses: The decline is not in line with Holt (2004).
  - id: support.confirm
    label: PSup
    patterns: [$finding|$ours|this|$we ... $confirm, $confirm ... $finding|$earlier|hypothesis|view]
    matches: These counts confirm the findings of Holt (2004).
    misses: Reeds support many birds [3].
  - id: support.as_shown
    label: PSup
    patterns: [as ... $show by|in]
    matches: Ponds dry early, as noted by Holt (2004).
    misses: Holt (2004) noted that ponds dry early.

  - id: future.work
    label: Future
    patterns: [future|further $study|direction|directions|investigation, in the future, in future, next step|steps]
    matches: Future work could add the wind term of Holt (2004).
    misses: The marsh has an uncertain future [3].
  - id: future.plan
    label: Future
    patterns: [$we ... plan|intend|hope|planning|aim, $we would ... like, $we will, $we are ... currently]
    matches: We plan to try the drone survey of Holt (2004).
    misses: The town plan shows two ponds [3].
  - id: future.possible
    label: Future
    patterns: [would|could|might|may ... be ... interesting|worthwhile|worth|useful|possible|$use|extended|improved, one|$we could|might]
    matches: It would be interesting to try drones [3].
    misses: Drones [3] are interesting.

  - id: neutral.reports
    label: Neut
    patterns: [TARGET ... $present|$show|$use, $present|$show by|in ... TARGET]
    matches: Holt (2004) introduced the index.
    misses: We introduced the index after the flood [3].
  - id: neutral.pointer
    label: Neut
    patterns: [see|cf|cf.|reviewed|review|survey|overview ... TARGET, e.g.|e.g|including ... TARGET, such as ... TARGET, for example|instance]
    matches: Many ponds dry out (see Holt, 2004) and see [3] for maps.
    misses: Newts can [3] see in the dark.
  - id: neutral.field
    label: Neut
    patterns: [$earlier|several|many|some|most|various|numerous ... $study|$approach|authors|researchers, has|have ... been, recently]
    matches: Several studies describe such ponds [3].
    misses: We describe such ponds [3].

  - id: voice.ours
    patterns: [$we|$ours|us]
    matches: Our ponds lie north of those in [3].
    misses: The ponds lie north of those in [3].
  - id: voice.theirs
    patterns: [$they|$theirs, this|these|that|such $approach]
    matches: Holt (2004) lost their traps.
    misses: Holt (2004) lost ten traps.
  - id: topic.findings
    patterns: [$ours|these|this ... $finding, $measure]
    matches: These results hold for ponds too [3].
    misses: Ponds freeze too [3].
  - id: topic.resource
    patterns: [$resource]
    matches: The pond database [3] is open.
    misses: The pond [3] is open.
  - id: stance.hedge
    patterns: [$hedge]
    matches: Frost may kill the eggs [3].
    misses: Frost kills the eggs [3].
  - id: stance.turn
    patterns: [however|but|although|though|nevertheless|yet|despite]
    matches: However, the eggs survive [3].
    misses: The eggs survive [3].
