// Finds what a style sheet uses that the oldest browsers lack.

const { readFileSync } = require("node:fs");
const csstree = require("css-tree");
const { fault, feature } = require("./support.cjs");

/** MDN files some functions under their type, as css.types.color.light-dark. */
const TYPES = ["", "color.", "image.", "gradient.", "easing-function.", "basic-shape."];

/** A property's prefix and its standard name. */
function split(property) {
  const [, prefix = "", name] = property.match(/^(-[a-z]+-)?(.*)/);
  return feature(`css.properties.${property}`) ? ["", property] : [prefix, name];
}

/** A property may be written once for each prefix. */
function propertyFault({ property }, block) {
  if (property.startsWith("--") || !block) return null;
  const [, name] = split(property);
  if (!feature(`css.properties.${name}`)) return `${property} is not a known property`;
  const prefixes = block.children
    .toArray()
    .flatMap((other) => (other.property ? [split(other.property)] : []))
    .filter(([, other]) => other === name)
    .map(([prefix]) => prefix);
  return fault(`css.properties.${name}`, prefixes);
}

/** MDN's names for what a node uses. `within` has its nearest ancestors. */
function featuresOf(node, within) {
  const values = within.declaration && `css.properties.${within.declaration.property}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, within.rule && "css.selectors.nesting"];
    case "Rule":
      return [within.rule && "css.selectors.nesting"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return [node.selector && "css.selectors.nth-child.of_syntax"];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "FeatureFunction":
      return ["css.at-rules.container.style_queries_for_custom_properties"];
    case "Function": {
      const relative = node.children.first?.name === "from";
      return [
        ...TYPES.map((type) => `css.types.${type}${node.name}`),
        relative && `css.types.color.${node.name}.relative_syntax`,
      ];
    }
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    case "Identifier":
      return [values && `${values}.${node.name}`];
    default:
      return [];
  }
}

/** Calls `report(file, line, text)`, where the text is null if all is well. */
function checkStyles(file, report) {
  const parse = (text, options) =>
    csstree.parse(text, {
      positions: true,
      parseCustomProperty: true,
      onParseError: (error) => report(file, error.line, `cannot be parsed: ${error.message}`),
      ...options,
    });
  function visit(node) {
    const line = node.loc?.start.line;
    if (node.type === "Declaration") report(file, line, propertyFault(node, this.block));
    for (const path of featuresOf(node, this)) if (path) report(file, line, fault(path));
    // The parser leaves the fallback of a var() as text.
    if (node.type === "Raw" && this.function)
      csstree.walk(parse(node.value, { context: "value", line }), visit);
  }
  csstree.walk(parse(readFileSync(file, "utf8")), visit);
}

module.exports = { checkStyles };
