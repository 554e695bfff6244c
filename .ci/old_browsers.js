/** Checks the browser source against the oldest browsers that docs/browsers.md names, with MDN's data. */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { full as walkScript } from "acorn-walk";
import { parse as parseSheet, walk as walkSheet } from "css-tree";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The files that must also work where the site's main script cannot start. */
const WITHOUT_THE_MAIN_SCRIPT = /fallback\.js|plain\.css|plain_tv\.css/;

/** What the oldest browsers lack, listed under the reason that the site may use it all the same. */
const EXCUSED = Object.values(JSON.parse(readFileSync(".ci/old_browsers.json", "utf8"))).flat();

const manual = readFileSync("docs/browsers.md", "utf8");
const floorOf = (row) => {
  const [, safari, chrome] = manual.match(new RegExp(`\\| ${row}[^|]*\\| ([\\d.]+) \\| ([\\d.]+) \\|`));
  return { safari: Number(safari), safari_ios: Number(safari), chrome: Number(chrome) };
};
const FULL = floorOf("The full table");
const PLAIN = floorOf("The big screen");

function isSupported(feature, floor) {
  return Object.entries(floor).every(([browser, version]) =>
    [feature.__compat.support[browser] ?? []].flat().some((each) => {
      const isPlain = !(each.prefix || each.alternative_name || each.flags);
      const [added, removed] = [each.version_added, each.version_removed].map((number) =>
        Number.parseFloat(String(number).replace("≤", "")),
      );
      return isPlain && added <= version && !(removed <= version);
    }),
  );
}

/** Every feature under these roots, by its own name. */
function byName(roots, depth) {
  const found = new Map();
  const add = (parent, levelsLeft) => {
    for (const [key, feature] of Object.entries(parent)) {
      const name = key.replace(/_static$/, "");
      if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
      if (levelsLeft > 1 && key !== "__compat") add(feature, levelsLeft - 1);
    }
  };
  for (const root of roots) add(root, depth);
  return found;
}

const MEMBERS = byName([mdn.api, mdn.javascript.builtins], 2);
const CSS_TYPES = byName([mdn.css.types], 2);
const { classes, operators, regular_expressions: regExps } = mdn.javascript;

/** A member is known only by its name, so it passes if any object has had one of that name for long enough. */
function* featuresOfScript(source, ownNames) {
  const found = [];
  walkScript(parseScript(source, { ecmaVersion: 2022, sourceType: "module", locations: true }), (node) => {
    const note = (name, ...features) => found.push([node.loc.start.line, name, features]);
    const name = node.type === "MemberExpression" && !node.computed ? node.property.name : node.name;
    const isGlobal = node.type === "Identifier";
    if (isGlobal && !ownNames.has(name) && (mdn.api[name] ?? mdn.javascript.builtins[name]))
      note(name, mdn.api[name] ?? mdn.javascript.builtins[name]);
    if (node.property?.type === "Identifier" && MEMBERS.has(name) && !ownNames.has(name))
      note(name, ...MEMBERS.get(name));
    if (node.type === "ChainExpression") note("?.", operators.optional_chaining);
    if (node.operator === "??") note("??", operators.nullish_coalescing);
    if (["??=", "||=", "&&="].includes(node.operator)) note(node.operator, operators.logical_or_assignment);
    if (node.type === "PropertyDefinition") note("class fields", classes.public_class_fields);
    if (node.type === "StaticBlock") note("static blocks", classes.static.initialization_blocks);
    if (node.left?.type === "PrivateIdentifier") note("#name in", classes.private_class_fields_in);
    if (/\(\?<[=!]/.test(node.regex?.pattern)) note("lookbehind", regExps.lookbehind_assertion);
  });
  yield* found;
}

/** What is inside `@supports`, or follows another value for the same property, has its fallback. */
function* featuresOfSheet(source) {
  const found = [];
  walkSheet(parseSheet(source, { positions: true, parseCustomProperty: true }), function (node, item) {
    const note = (name, ...features) => features[0] && found.push([node.loc.start.line, name, features]);
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    if (node.type === "Atrule") note(`@${node.name}`, mdn.css["at-rules"][node.name]);
    if (node.type === "PseudoClassSelector") note(`:${node.name}`, mdn.css.selectors[node.name]);
    if (node.type === "PseudoElementSelector") note(`::${node.name}`, mdn.css.selectors[node.name]);
    if (node.type === "NestingSelector") note("&", mdn.css.selectors.nesting);
    if (node.type === "Feature") note(node.name, mdn.css["at-rules"].media[node.name]);
    if (node.type === "FeatureRange") note("ranges in @media", mdn.css["at-rules"].media.range_syntax);
    if (node.type === "Declaration") {
      if (item?.prev?.data.property === node.property && !node.property.startsWith("--")) return this.skip;
      note(node.property, mdn.css.properties[node.property]);
      if (node.property === "gap" && /flex/.test(JSON.stringify(this.block))) {
        note("gap in a flex box", mdn.css.properties.gap.flex_context);
      }
    }
    const property = this.declaration?.property;
    if (node.type === "Identifier")
      note(`${property}: ${node.name}`, mdn.css.properties[property]?.[node.name]);
    if (node.type === "Function") note(`${node.name}()`, ...(CSS_TYPES.get(node.name) ?? []));
    if (node.type === "Dimension") {
      const { length } = mdn.css.types;
      if (node.unit.startsWith("cq")) note(node.unit, length.container_query_length_units);
      else if (/^[dsl]v/.test(node.unit)) note(node.unit, length.viewport_percentage_units_dynamic);
      else note(node.unit, length[node.unit]);
    }
  });
  yield* found;
}

/** MDN may know a name that the site has given to something of its own, such as a method or a typedef's field. */
function namesDeclaredIn(source) {
  const names = [...source.matchAll(/@property \{.*\} \[?(\w+)/g)].map((each) => each[1]);
  walkScript(parseScript(source, { ecmaVersion: 2022, sourceType: "module" }), (node) => {
    names.push(node.id?.name, node.key?.name, ...(node.properties ?? []).map((each) => each.key?.name));
  });
  return names;
}

const paths = readdirSync("games", { recursive: true })
  .filter((path) => /\/static\/.*\.(js|css)$/.test(path) && !path.includes("/worker/"))
  .map((path) => `games/${path}`);
const sources = new Map(paths.map((path) => [path, readFileSync(path, "utf8")]));
const ownNames = new Set(
  [...sources].flatMap(([path, text]) => (path.endsWith(".js") ? namesDeclaredIn(text) : [])),
);
const faults = [];
const unused = new Set(EXCUSED);
for (const [path, source] of sources) {
  const isPlain = WITHOUT_THE_MAIN_SCRIPT.test(path);
  const features = path.endsWith(".js") ? featuresOfScript(source, ownNames) : featuresOfSheet(source);
  for (const [line, name, candidates] of features) {
    if (candidates.some((each) => isSupported(each, isPlain ? PLAIN : FULL))) continue;
    if (EXCUSED.includes(name) && !isPlain) unused.delete(name);
    else faults.push(`${path}:${line}: the oldest browsers lack ${name}`);
  }
}
for (const name of unused) faults.push(`.ci/old_browsers.json: ${name} needs no excuse any more`);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
