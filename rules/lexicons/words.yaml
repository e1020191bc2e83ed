# The word lists that the rules share. docs/rules.md describes the format.
format: 1

negations: [not, "n't", "no", never, neither, nor, without, cannot]
hedges: [could, would, might, may, should]
terminators: [";", but, whereas, while, although, though, however, because, unlike, since]
pseudo_cues: [not only, whether or not, support vector, support vectors, social support, financial support,
  the following, as follows, as well as, as such, so far, so called, so-called, limited to but, but not limited to,
  would like to thank, similar words, similar meanings, similar contexts, semantically similar, heart failure, in may, of may,
  from may, to may, until may,
  significantly different, significant difference, significant differences, extended family, rather large]

terms:
  # Who acts
  we: [we, i]
  ours: [our, ours, my, this paper, this work, this study, this article, the present, the current study,
    the current work, the current paper, the proposed, here, herein]
  theirs: [their, theirs, his, her]
  they: [they, he, she, the authors, these authors]
  earlier: [previous, prior, earlier, past, existing, other, recent, published, conventional, traditional, current]
  many: [several, many, some, most, various, numerous, a number of, a variety of, much]
  be: [is, are, was, were, be, been, being]
  is: [is, are, was, were]
  was: [was, were]

  # What is talked about
  approach: [approach, approaches, method, methods, methodology, model, models, system, systems, algorithm,
    algorithms, technique, techniques, framework, architecture, procedure, procedures, protocol, protocols, strategy,
    strategies, design, formulation, implementation, scheme, work, idea, ideas, theory, analysis, proposal, features,
    formalism, assay, definition, criteria, guidelines]
  resource: [corpus, corpora, dataset, datasets, data set, data sets, database, treebank, benchmark, toolkit, tool,
    tools, package, software, library, program, parser, tagger, embeddings, code, kit, scale, questionnaire, inventory,
    split, splits, setup, settings, metric, version, server, pipeline, suite, lexicon, test set, training set]
  finding: [result, results, finding, findings, observation, observations, estimate, estimates, conclusion,
    conclusions, values, figures, evidence, numbers]
  measure: [accuracy, accuracies, performance, performances, score, scores, precision, recall, f1, f-score, f-measure,
    bleu, error, rate, rates, sensitivity, specificity, prevalence, correlation, points, "%"]
  study: [study, studies, work, works, research, report, reports, literature, investigations, experiments, trials,
    efforts, papers]

  # What is done
  use: [use, uses, used, using, employ, employs, employed, employing, apply, applies, applied, applying, adopt,
    adopts, adopted, adopting, utilize, utilizes, utilized, utilizing, utilise, utilises, utilised, utilising, exploit,
    exploited, leverage, leveraged, rely on, relies on, relied on, make use of, makes use of, made use of, borrow,
    borrowed, reuse, reused]
  used: [used, employed, applied, adopted, utilized, utilised]
  operate: [train, trained, evaluate, evaluated, run, ran, implement, implemented, reimplement, reimplemented, choose,
    chose, chosen, select, selected, compute, computed, calculate, calculated, measure, measured, obtain, obtained,
    extract, extracted, conduct, conducted, perform, performed, initialize, initialized, take, took, test, tested,
    estimate, estimated, experiment, experimented, replicate, replicated, reproduce, reproduced, integrate,
    incorporate, incorporated, parse, parsed, tag, tagged, convert, converted, tune, tuned, optimize, optimized,
    include, included, assessed, analysed, analyzed, fitted, define, defined, represent, built, collected, report]
  processed: [performed, carried out, conducted, measured, calculated, computed, estimated, determined, assessed,
    analysed, analyzed, evaluated, prepared, isolated, extracted, purified, cultured, grown, generated, constructed,
    aligned, assembled, annotated, mapped, identified, quantified, normalized, normalised, fitted, obtained, collected,
    stained, synthesized, synthesised, amplified, scored, classified, defined, done, tested, visualized, visualised,
    processed, refined, solved, trimmed, corrected, downloaded, trained, parsed, tagged, implemented, tuned, optimized,
    tokenized, converted, built, created, produced, assayed, sequenced, filtered, maintained, reared, coded, rated,
    diagnosed, recorded, sampled, predicted, inferred, selected, run, taken, smoothed, segmented, lemmatized]
  described: [described, reported, outlined, detailed, defined, published, proposed, suggested, recommended]
  modify: [adapt, adapts, adapted, adapting, modify, modifies, modified, modifying, augment, augments, augmented,
    refine, refines, revise, revised, alter, altered, simplify, simplified]
  variant: [adaptation, modification, variant, variation, extension, generalization, generalisation, refinement,
    continuation, simplification, modified version, adapted version, extended version, simplified version,
    improved version, modified form]
  extend: [extend, extends, extended, extending, generalize, generalizes, generalise, generalises, expand on,
    expand upon, expands, advance, enhance, enhances, improve on, improve upon, improves upon]
  build_on: [build on, build upon, builds on, builds upon, built on, built upon, building on, building upon, draw on,
    draws on, drawing on, draw upon, draws upon, modeled on, modelled on, modeled after, modelled after, grounded in]
  based_on: [based on, based upon, derived from]
  present: [propose, proposes, proposed, introduce, introduces, introduced, present, presents, presented, describe,
    describes, described, develop, develops, developed, investigate, investigates, investigated, explore, explores,
    explored, studied, examined, discuss, discusses, discussed]
  show: [show, shows, showed, shown, demonstrate, demonstrates, demonstrated, find, finds, found, report, reports,
    reported, observe, observes, observed, note, notes, noted, argue, argues, argued, suggest, suggests, suggested,
    revealed, indicated, concluded, proved, proven, pointed out, points out, point out, mentioned, seen]
  compare: [compare, compares, compared, comparing, comparison, comparisons]
  beat: [outperform, outperforms, outperformed, outperforming, surpass, surpasses, surpassed, beat, beats, exceeds,
    superior to, improvement over, improvements over, improves over, gain over, gains over, advantage over]
  more: [better, worse, higher, lower, larger, smaller, greater, faster, slower, less, more, fewer, longer, shorter]
  agree: [consistent with, in line with, in agreement with, in good agreement with, in accord with, in keeping with,
    compatible with, concordant with, congruent with, agree with, agrees with, agreed with, agree well with,
    agrees well with, aligns with, concur with, concurs with, conforms to, coincides with, echoes, resonates with]
  confirm: [confirm, confirms, confirmed, confirming, corroborate, corroborates, corroborated, corroborating, support,
    supports, supported, supporting, reinforce, reinforces, validates, replicates]
  disagree: [inconsistent with, at odds with, at variance with, contradict, contradicts, contradicted, disagree with,
    disagrees with, conflicts with, in disagreement with, discrepancy, not consistent with, not in line with,
    not in agreement with, not agree with]
  differ: [differ, differs, differed, differently, different from, different to, different than, difference,
    differences, depart from, departs from, deviate from, deviates from, distinguishes, contrasts with, distinct from]
  unlike: [unlike, in contrast to, in contrast with, contrary to, as opposed to, different from, differently from]
  instead: [in contrast, by contrast, on the contrary, on the other hand, conversely, instead, rather than, whereas]
  similar: [similar, similarly, analogous, analogously, akin, resemble, resembles, resembling, reminiscent,
    closely related, closest, identical, equivalent, in the spirit of, in the style of, in the same vein, in common,
    along the lines, similarities]

  # Stance
  flaw: [drawback, drawbacks, limitation, limitations, shortcoming, shortcomings, weakness, weaknesses, disadvantage,
    disadvantages, flaw, flaws, flawed, problematic, deficiency of, deficiencies of, downside, criticized, criticised,
    unfortunately]
  fail: [fail, fails, failed, suffer, suffers, suffered, lack, lacks, lacked, ignore, ignores, ignored, neglect,
    neglects, neglected, overlook, overlooks, overlooked, unable, cannot, can not, struggle, struggles]
  poor: [poor, poorly, inadequate, insufficient, inefficient, impractical, unreliable, inaccurate, imprecise,
    unrealistic, expensive, costly, slow, cumbersome, laborious, intractable, limited, restricted, biased, ad hoc,
    prohibitively, time-consuming, unsuitable, inappropriate, too]
  good: [effective, effectively, effectiveness, successful, successfully, success, successes, promising, useful,
    powerful, robust, efficient, accurate, reliable, excellent, impressive, beneficial, helpful, valuable, good,
    state-of-the-art, state of the art, elegant, attractive, fruitful, competitive]
  popular: [widely, commonly, popular, well-known, well known, extensively, frequently, widespread, de facto]
  turn: [however, but, although, though, nevertheless, yet, despite, while]
