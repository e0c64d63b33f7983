// The views. All state is in the address, so that Back works and the report can link to any of it.
// Text reaches the page only as text nodes.

const $ = id => document.getElementById(id);
const number = (value, digits = 0) => value.toLocaleString("en", {minimumFractionDigits: digits, maximumFractionDigits: digits});
const counted = (count, noun) => `${number(count)} ${noun}${count == 1 ? "" : "s"}`;
const percent = share => `${number(100 * share, share < .01 ? 1 : 0)}%`;
const sum = values => values.reduce((a, b) => a + b, 0);
const PER = 10000;
let corpora = [], rankings = [], examples = [], state, drawn = 0;

function make(name, attributes, ...children) {
  const [tag, drawing] = name.split(":").reverse();
  const element = drawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value != null && value !== false) element.setAttribute(key, value);
  }
  for (const child of children.flat(4)) if (child || child === 0) element.append(child);
  return element;
}

function address(changes) {
  return "#" + new URLSearchParams(Object.entries({...state, ...changes}).filter(([, value]) => value));
}

const go = changes => { location.hash = address(changes); };
const toLines = (feature, more) => ({view: "", feature, field: "", value: "", ...more});
const featureLink = (feature, more) => make("a", {href: address(toLines(feature, more)), dir: "auto"}, feature);
const options = (pairs, chosen) => pairs.map(([value, text]) => make("option", {value, selected: value == chosen}, text));

function choice(label, key, pairs, chosen, more) {
  const onchange = event => go({[key]: event.target.value, ...more});
  return make("label", {}, label, make("select", {id: key, onchange}, options(pairs, chosen)));
}

// named finds what a cell of the results means, where a note may follow the name: "words [top 100]".
function named(all, cell = "") {
  const fitting = all.filter(({Name}) => cell == Name || cell.startsWith(Name) && /^(,| [[(])/.test(cell.slice(Name.length)));
  return fitting.sort((a, b) => b.Name.length - a.Name.length)[0];
}

// locate finds a feature's corpus and set. That of a union starts with its member's name.
function locate(corpusCell, setCell, feature = "", experiment) {
  const corpus = named(corpora, corpusCell) ?? corpora[0], theirs = corpus.sets.filter(set => set.Experiments?.includes(experiment));
  const own = named(theirs, setCell) ?? corpus.sets.find(set => set.key == setCell) ?? named(corpus.sets, setCell);
  const member = !own && [...theirs, ...corpus.sets].find(set => feature.startsWith(set.Name + ": "));
  if (member) return {corpus, set: member, feature: feature.slice(member.Name.length + 2)};
  const ofWords = corpus.sets.find(set => set.Words);
  const dense = !own && (named(corpus.Dense ?? [], setCell) ?? corpus.Dense?.find(set => feature.startsWith(set.Name + ": ")));
  return {corpus, set: own ?? (feature && ofWords || corpus.sets[0]), feature, dense};
}

const className = (corpus, at) => corpus.Classes[at] || "all texts";
const unitOf = (corpus, excerpt) => corpus.Unit[excerpt] || corpus.ID[excerpt];
const direction = corpus => /^(ar|he|fa|ur|yi|ps|ckb|dv)\b/.test(corpus.Language) ? "rtl" : "ltr";

function fieldsOf(corpus) {
  const fields = new Map([["class", x => className(corpus, corpus.Class[x])], ["unit", x => unitOf(corpus, x)], ["text", x => corpus.ID[x]]]);
  for (const [name, values] of Object.entries(corpus.Fields)) fields.set(fields.has(name) ? `${name} (field)` : name, x => values[x]);
  return fields;
}

function sampleNote(corpus) {
  const sampled = corpus.Shares.filter(share => share < 1);
  if (sampled.length == 0) return null;
  const [least, most] = [Math.min, Math.max].map(pick => percent(sampled.reduce((a, b) => pick(a, b))));
  const whole = corpus.Disputed && corpus.Shares.at(-1) == 1 ? " The disputed texts are whole." : "";
  return make("p", {class: "warnings", id: "sample"}, `The corpus is too large for one page, so the lines and their counts are of a random sample `,
    `(seed ${corpus.Seed}): ${least == most ? least : `${least} to ${most}`} of the text of ${sampled.length} of its ${corpus.Shares.length} classes.`, whole);
}

// Lines

async function linesView({corpus, set, feature, dense}) {
  if (feature && dense) return [`“${feature}” of ${dense.Name} is not counted in the texts, so it has no lines.`];
  if (!feature) {
    const frequent = set.Features.slice(0, 60).map(name => featureLink(name));
    return [`Type a feature${set.layer.Literal ? "" : ", in which * stands for any letters"}, or choose a frequent one.`, make("p", {class: "chips"}, frequent)];
  }
  const layer = await (set.layer.read ??= Layer.read(set.layer.element, set.layer));
  const fields = fieldsOf(corpus), field = fields.get(state.field);
  const kept = corpus.ID.map((_, x) => !field || !state.value || field(x) == state.value);
  const everywhere = layer.find(feature), hits = everywhere.filter(hit => kept[hit.excerpt]);
  const classes = tally(corpus, layer, hits, kept);
  // The lines of one class, unit or text come first, and are set against the whole corpus.
  const narrowed = state.value && ["class", "unit", "text"].includes(state.field);
  const spread = [make("h2", {}, "Spread"), spreadTable(narrowed ? tally(corpus, layer, everywhere, kept.map(() => true)) : classes, set),
    resultsOf(corpus, set, feature)];
  const found = `${counted(hits.length, "line")} for “${feature}”${field && state.value ? ` where ${state.field} is ${state.value}` : ""}.`;
  const ordered = each => ["left", "right"].includes(state.sort) ? layer.sorted(each.hits, state.sort, corpus.collator) : each.hits;
  const used = classes.filter(each => each.hits.length);
  return [found, sampleNote(corpus), !narrowed && hits.length > 0 && spread,
    make("h2", {}, "Lines"),
    make("div", {class: "controls"},
      choice("Sort by", "sort", [["", "place in the text"], ["left", "left neighbour"], ["right", "right neighbour"]], state.sort),
      choice("Filter by", "field", [["", "nothing"], ...[...fields.keys()].map(name => [name, name])], state.field, {value: ""}),
      field && valueInput(corpus, field),
      make("button", {id: "save", onclick: () => save(feature, fields, layer, used.flatMap(ordered))}, "Save as CSV")),
    paged(used, 30, "more classes", make("div", {}), each => make("section", {},
      make("h3", {}, each.name, " ", make("small", {}, counted(each.hits.length, "line"))),
      paged(ordered(each), used.length > 2 ? 10 : 25, "more lines", make("ol", {class: "lines", lang: corpus.Language, dir: direction(corpus)}),
        hit => lineItem(corpus, layer, hit)))),
    narrowed && everywhere.length > 0 && spread];
}

// tally gives each class its matches, and each of its units a count and a size.
function tally(corpus, layer, hits, kept) {
  const classes = corpus.Classes.map((_, at) => ({name: className(corpus, at), hits: [], units: new Map(), size: 0}));
  const units = kept.map((keep, x) => {
    if (!keep) return null;
    const each = classes[corpus.Class[x]], name = unitOf(corpus, x);
    if (!each.units.has(name)) each.units.set(name, {name, count: 0, size: 0});
    each.size += layer.sizes[x];
    each.units.get(name).size += layer.sizes[x];
    return each.units.get(name);
  });
  for (const hit of hits) {
    classes[corpus.Class[hit.excerpt]].hits.push(hit);
    units[hit.excerpt].count++;
  }
  return classes.filter(each => each.size > 0);
}

function spreadTable(classes, set) {
  const FEW = 4, MOST = 100, rate = (count, size) => PER * count / size;
  let largest = 0;
  for (const each of classes) {
    each.using = [...each.units.values()].filter(unit => unit.count).sort((a, b) => b.count - a.count);
    largest = Math.max(largest, each.using[0]?.count ?? 0);
  }
  const bar = unit => make("a", {href: address({field: "unit", value: unit.name}), title: `${number(rate(unit.count, unit.size), 1)} per 10,000`},
    make("span", {}, unit.name), make("i", {style: `width: ${100 * unit.count / largest}%`, "aria-hidden": true}), make("span", {}, number(unit.count)));
  const habit = ({using: [top], hits, size}) => hits.length >= 5 && 2 * top.count > hits.length && top.count / hits.length > 2 * top.size / size &&
    make("b", {class: "habit"}, `${top.name} has ${percent(top.count / hits.length)} of the lines, in ${percent(top.size / size)} of the text.`);
  const row = each => make("tr", {},
    make("td", {class: "t"}, make("a", {href: address({field: "class", value: each.name})}, each.name)),
    make("td", {}, number(each.hits.length)), make("td", {}, number(rate(each.hits.length, each.size), 1)),
    make("td", {}, `${number(each.using.length)} of ${number(each.units.size)}`),
    make("td", {class: "units"}, habit(each), each.using.slice(0, FEW).map(bar), each.using.length > FEW &&
      make("details", {}, make("summary", {}, `the next ${Math.min(MOST, each.using.length - FEW)}`), each.using.slice(FEW, FEW + MOST).map(bar))));
  const body = make("tbody", {}), byRate = classes.toSorted((a, b) => b.hits.length / b.size - a.hits.length / a.size);
  const [, more] = paged(byRate, 12, "more classes", body, row);
  const headings = [["class", "t"], ["lines"], [`per 10,000 ${set.layer.Noun}`], ["units with it"], ["lines in each unit", "units"]];
  return [make("table", {class: "spread"}, make("thead", {}, make("tr", {}, headings.map(([text, kind]) => make("th", {class: kind}, text)))), body), more];
}

// paged fills a list with some items, and returns it with a button for more.
function paged(items, size, what, list, draw) {
  const more = make("button", {onclick() {
    const shown = list.children.length;
    fill(Math.max(100, shown));
    list.children[shown].querySelector("a, button")?.focus();
  }}, `Show ${what}`);
  function fill(count) {
    list.append(...items.slice(list.children.length, list.children.length + count).map(draw));
    more.hidden = list.children.length == items.length;
  }
  fill(size);
  return [list, more];
}

function lineItem(corpus, layer, hit) {
  const left = make("span", {}), right = make("span", {}), match = make("button", {title: "More context", onclick: () => show(!item.className)});
  const item = make("li", {}, make("span", {class: "left"}, left), match, right, make("small", {title: corpus.ID[hit.excerpt]}, corpus.ID[hit.excerpt]));
  function show(wide) {
    const line = layer.line(hit, wide ? 120 : 24);
    [left.textContent, match.textContent, right.textContent] = [line.left, line.match || "¶", line.right];
    item.className = wide ? "wide" : "";
    match.setAttribute("aria-expanded", wide);
  }
  show(false);
  return item;
}

function valueInput(corpus, field) {
  const values = [...new Set(corpus.ID.map((_, x) => field(x)))].filter(value => value);
  if (values.length <= 500) return choice("Value", "value", [["", "any"], ...values.sort(corpus.collator.compare).map(value => [value, value])], state.value);
  return make("label", {}, "Value", make("input", {id: "value", value: state.value, placeholder: values[0], onchange: event => go({value: event.target.value})}));
}

function save(feature, fields, layer, hits) {
  // The apostrophe keeps a spreadsheet from running text as a formula.
  const cell = text => `"${(/^\s*[=+\-@]/.test(text) && isNaN(text) ? "'" + text : text).replaceAll('"', '""')}"`;
  const rows = hits.map(hit => [...[...fields.values()].map(field => field(hit.excerpt)), ...Object.values(layer.line(hit, 24))]);
  const lines = [[...fields.keys(), "left", "match", "right"], ...rows].map(row => row.map(cell).join(",") + "\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], {type: "text/csv"}));
  make("a", {href, download: `lines-${feature.replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`}).click();
}

// Lists

const experimentOf = ranking => ranking.File.split("/")[0];

function resultsOf(corpus, set, feature) {
  const items = rankings.flatMap((ranking, list) => {
    const same = at => at.corpus == corpus && at.set == set && at.feature == feature;
    const row = ranking.Rows.find(([name]) => name.endsWith(feature) && same(locate(ranking.Corpus, ranking.Set, name, experimentOf(ranking))));
    if (!row) return [];
    const figures = ranking.Columns.flatMap((column, at) => /^(rank|weight|favours|change|moran|p_corrected)$/.test(column) && row[at] ? `${column} ${row[at]}` : []);
    return make("li", {}, make("a", {href: address({view: "lists", list: `${list}`})}, `${ranking.File}: ${ranking.Name}`), " ", figures.join(", "));
  });
  return items.length > 0 && make("details", {}, make("summary", {}, `In ${counted(items.length, "list")} of the results`), make("ul", {class: "notes"}, items));
}

function listsView() {
  const list = rankings[state.list] ? state.list : 0, ranking = rankings[list];
  const where = {corpus: ranking.Corpus, features: ranking.Set, experiment: experimentOf(ranking)};
  const linked = at => at == 0 || ranking.Columns[at] == "neighbour";
  const cell = (text, at) => make("td", {class: linked(at) && "t"}, linked(at) ? featureLink(text, where) : text);
  return [`${ranking.Rows.length} of the ${number(ranking.Total)} rows of this list in ${ranking.File}.`,
    make("div", {class: "controls"}, choice("List", "list", rankings.map((each, at) => [at, `${each.File}: ${each.Name}`]), list)),
    make("div", {class: "scroll", tabindex: 0}, make("table", {},
      make("thead", {}, make("tr", {}, ranking.Columns.map((column, at) => make("th", {class: linked(at) && "t"}, column)))),
      make("tbody", {}, ranking.Rows.map(row => make("tr", {}, row.map(cell))))))];
}

// Plot

// plotted sets two sides' rates against each other or, where there is only one, rates against range.
function plotted(corpus, set) {
  const all = corpus.Classes.map((_, at) => at), known = all.slice(0, corpus.Disputed ? -1 : undefined);
  const side = classes => {
    const size = Math.max(1, sum(classes.map(at => set.Sizes[at]))), counts = set.Features.map((_, f) => sum(classes.map(at => set.Counts[at][f])));
    return {counts, rates: counts.map(count => PER * (count + .5) / size)}; // the half gives a count of 0 a place
  };
  const per = `per 10,000 ${set.layer.Noun}`;
  if (all.length < 2) {
    const {rates} = side(all), points = set.Features.map((name, f) => ({name, x: rates[f], y: Math.max(.1, set.Range[f] / 10), z: 0}));
    return {points, xLabel: per, yLabel: "% of the corpus's parts that have it"};
  }
  const first = state.first in all ? +state.first : 0, others = all.filter(at => at != first), rest = known.filter(at => at != first);
  const second = others.includes(+state.second) ? [+state.second] : rest.length ? rest : others;
  const names = [className(corpus, first), second.length > 1 ? "the other classes" : className(corpus, second[0])], a = side([first]), b = side(second);
  const points = set.Features.map((name, f) => ({name, y: a.rates[f], x: b.rates[f],
    z: Math.log(a.rates[f] / b.rates[f]) / Math.sqrt(1 / (a.counts[f] + .5) + 1 / (b.counts[f] + .5))}));
  const pairs = classes => classes.map(at => [at, className(corpus, at)]);
  return {points, names, yLabel: `${names[0]}, ${per}`, xLabel: `${names[1]}, ${per}`, controls: make("div", {class: "controls"},
    choice("Compare", "first", pairs(all), first), choice("with", "second", [...rest.length > 1 ? [["", "the other classes"]] : [], ...pairs(others)], second.length > 1 ? "rest" : second[0]))};
}

function plotView({corpus, set, feature}) {
  if (set.Features.length == 0) return ["None of these features occurs in the corpus."];
  const {points, names, xLabel, yLabel, controls} = plotted(corpus, set);
  const width = innerWidth <= 640 ? $("view").clientWidth : .74 * $("view").clientWidth, height = Math.min(width * 1.15, 640), LEFT = 54, BOTTOM = height - 42;
  const scale = (values, from, to) => {
    const [low, high] = [Math.log10(Math.min(...values)) - .1, Math.log10(Math.max(...values)) + .15];
    const place = value => from + (to - from) * (Math.log10(value) - low) / (high - low), steps = high - low < 2.5 ? [1, 2, 5] : [1];
    const ticks = [-4, -3, -2, -1, 0, 1, 2, 3, 4].flatMap(power => steps.map(step => +`${step}e${power}`));
    return Object.assign(place, {ticks: ticks.filter(tick => Math.log10(tick) >= low && Math.log10(tick) <= high)});
  };
  const xs = points.map(p => p.x), ys = points.map(p => p.y);
  const x = scale(names ? [...xs, ...ys] : xs, LEFT, width - 8), y = scale(names ? [...xs, ...ys] : ys, BOTTOM, 8);
  const found = points.find(p => p.name == feature) ?? points.find(p => p.name.toLowerCase() == feature.toLowerCase().replaceAll(" ", set.layer.Spacer || "·"));
  const kind = p => (Math.abs(p.z) < 2 ? "" : p.z > 0 ? "first" : "second") + (p == found ? " found" : "");
  const byWeight = points.toSorted((a, b) => (b == found) - (a == found) || Math.abs(b.z) - Math.abs(a.z)), boxes = [];
  const label = p => {
    const length = 7 * p.name.length + 6, leftward = p.z > 0 ? x(p.x) - length > LEFT : x(p.x) + length > width;
    const box = {left: x(p.x) - (leftward ? length : 0), right: x(p.x) + (leftward ? 0 : length), y: y(p.y)};
    if (boxes.some(other => other.left < box.right && box.left < other.right && Math.abs(other.y - box.y) < 14)) return null;
    boxes.push(box);
    return make("svg:text", {x: x(p.x) + (leftward ? -7 : 7), y: box.y + 4, "text-anchor": leftward && "end", class: kind(p), "data-feature": p.name}, p.name);
  };
  const drawing = make("svg:svg", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${yLabel} against ${xLabel}`,
    onclick: ({target}) => { if (target.dataset.feature) go(toLines(target.dataset.feature)); }},
    x.ticks.map(tick => [make("svg:line", {x1: x(tick), x2: x(tick), y1: 8, y2: BOTTOM}), make("svg:text", {x: x(tick), y: BOTTOM + 16, "text-anchor": "middle"}, `${tick}`)]),
    y.ticks.map(tick => [make("svg:line", {y1: y(tick), y2: y(tick), x1: LEFT, x2: width - 8}), make("svg:text", {x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end"}, `${tick}`)]),
    names && make("svg:line", {x1: LEFT, y1: BOTTOM, x2: width - 8, y2: 8}),
    make("svg:text", {x: (LEFT + width) / 2, y: height - 6, "text-anchor": "middle"}, xLabel),
    make("svg:text", {transform: `translate(12 ${BOTTOM / 2}) rotate(-90)`, "text-anchor": "middle"}, yLabel),
    byWeight.toReversed().map(p => make("svg:circle", {cx: x(p.x), cy: y(p.y), r: p == found ? 6 : 3, class: kind(p), "data-feature": p.name}, make("svg:title", {}, p.name))),
    byWeight.slice(0, width / 9).map(label));
  const favoured = (name, sign) => [make("h3", {}, `More in ${name}`),
    make("p", {class: "chips"}, points.filter(p => sign * p.z > 0).sort((a, b) => sign * (b.z - a.z)).slice(0, 20).map(p => featureLink(p.name)))];
  const sought = found ? make("p", {id: "found"}, "Ringed: ", featureLink(found.name), ` (${yLabel}: ${number(found.y, 1)}; ${xLabel}: ${number(found.x, 1)})`) :
    feature && make("p", {}, "The plot lacks ", featureLink(feature), ", but it may have lines.");
  return [`${counted(points.length, "feature")}, counted in the whole corpus. Click a point for its lines.`, controls, sought || null,
    make("div", {class: "plot"}, drawing, names && make("div", {}, favoured(names[0], 1), favoured(names[1], -1),
      make("p", {class: "aside"}, "Colour and order follow the log ratio of the rates, for its counts. They are no test: one unit may have all the lines.")))];
}

// Texts

function textsView() {
  const at = examples[state.model] ? state.model : 0, {Corpus, Features, Folder} = examples[at], texts = examples[at].Texts ?? [];
  const folder = name => name.replace(/^local\//, ""), where = {corpus: Corpus, features: Features, experiment: folder(Folder).split("/")[0]};
  const corpus = named(corpora, Corpus) ?? corpora[0];
  const article = ({Document, Label, Rival, Margin, Clues, Text, Cut}) => {
    const strongest = Math.max(...(Text ?? []).map(each => Math.abs(each.Part ?? 0)));
    const stretch = ({Text, Part}) => !Part ? Text :
      make("mark", {class: Part > 0 ? "for" : "against", style: `--strength: ${Math.min(1, Math.abs(Part) / strongest)}`}, Text);
    const side = (name, sign) => Clues?.some(clue => sign * clue.Part > 0) && make("p", {class: "chips"},
      make("mark", {class: sign > 0 ? "for" : "against"}, `For ${name}`), " ",
      Clues.filter(clue => sign * clue.Part > 0).slice(0, 8).map(clue => [featureLink(clue.Feature, where), clue.Less && make("small", {}, "(less) ")]));
    return make("article", {}, make("p", {}, make("b", {}, Document), ` ${Margin > 0 ? "ahead of" : "taken for"} ${Rival}, by ${number(Math.abs(Margin), 2)}`),
      make("blockquote", {tabindex: 0, lang: corpus.Language, dir: direction(corpus)}, (Text ?? []).map(stretch), Cut && "…"), side(Label, 1), side(Rival, -1));
  };
  const section = label => [["most typical", 1], ["most misjudged", -1]].map(([what, sign]) => {
    const own = texts.filter(text => text.Label == label && sign * text.Margin > 0);
    return [make("h2", {}, `${label}: ${what}`), own.length ? own.map(article) : make("p", {}, sign > 0 ? "None was judged rightly." : "None was misjudged.")];
  });
  const title = each => [folder(each.Folder), corpora.length > 1 && each.Corpus, each.Features, each.Model].filter(part => part).join(" · ");
  return ["The held-out texts with the widest margin between their class's score and the best other's. Marked is what counted most, by being more frequent than usual.",
    make("div", {class: "controls"}, choice("Model", "model", examples.map((each, i) => [i, title(each)]), at)),
    [...new Set(texts.map(text => text.Label))].map(section)];
}

// The frame

const views = {lines: ["Lines", linesView], plot: ["Plot", plotView], lists: ["Results", listsView], texts: ["Texts", textsView]};

async function draw() {
  const turn = ++drawn, focused = document.activeElement.id;
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const at = locate(state.corpus, state.features, state.feature, state.experiment), view = Object.hasOwn(views, state.view) ? state.view : "lines";
  Object.assign(state, {corpus: at.corpus.Name, features: at.set.key, feature: at.feature, experiment: ""});
  $("view").ariaBusy = true;
  $("corpus").replaceChildren(...options(corpora.map(each => [each.Name, each.Title || each.Name]), state.corpus));
  $("corpus").parentNode.hidden = corpora.length < 2;
  $("set").replaceChildren(...options(at.corpus.sets.map(each => [each.key, each.Title]), state.features));
  $("features").replaceChildren(...at.set.Features.slice(0, 1000).map(value => make("option", {value})));
  $("feature").value = at.feature;
  $("views").replaceChildren(...Object.entries(views).map(([name, [title]]) =>
    make("a", {id: `to-${name}`, href: address({view: name}), "aria-current": name == view && "page"}, title)));
  const [status, ...content] = await views[view][1](at);
  if (turn != drawn) return;
  $("status").textContent = status;
  $("view").replaceChildren(make("div", {}, ...content));
  $("view").ariaBusy = false;
  if (focused) $(focused)?.focus();
  else scrollTo(0, 0);
}

async function open() {
  for (const element of document.querySelectorAll("script[type='text/plain']")) {
    const corpus = corpora.at(-1);
    if (element.className == "layer") {
      corpus.Layers.find(layer => !layer.element).element = element;
      continue;
    }
    const [value] = await readElement(element);
    if (element.className == "corpus") corpora.push(prepared(value));
    if (element.className == "findings") [rankings, examples] = [value.Rankings ?? [], value.Examples ?? []];
  }
  if (rankings.length == 0) delete views.lists;
  if (examples.length == 0) delete views.texts;
  const elsewhere = {field: "", value: "", first: "", second: ""};
  $("corpus").onchange = event => go({corpus: event.target.value, ...elsewhere});
  $("set").onchange = event => go({features: event.target.value, feature: ""});
  $("query").onsubmit = event => {
    event.preventDefault();
    go({feature: $("feature").value, view: state.view == "plot" ? "plot" : ""});
  };
  addEventListener("hashchange", () => draw().catch(failed));
  await draw();
}

function prepared(corpus) {
  for (const column of ["ID", "Unit", "Class"]) corpus[column] ??= [];
  corpus.sets = corpus.Layers.flatMap(layer => layer.Sets.map(set => {
    const note = (layer.Unaccented ? " [unaccented]" : "") + (layer.Padded ? " [by sentence]" : "");
    return {...set, key: set.Name + note, Title: set.Title + note, Features: set.Features ?? [], layer};
  }));
  corpus.collator = new Intl.Collator(corpus.Language, {sensitivity: "accent", numeric: true});
  return corpus;
}

function failed(error) {
  $("status").textContent = `This could not be shown (${error}). The page needs a browser from 2023 or later; if yours is, run the spec again to restore the file.`;
}

open().catch(failed);
