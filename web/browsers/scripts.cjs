// Finds what modules use that the oldest browsers lack. TypeScript tells whose member each name
// is, so `cards.toSorted()` is looked up as Array's, and `element.role` as Element's.

const acorn = require("acorn");
const ts = require("typescript");
const { fault, feature } = require("./support.cjs");

/** The oldest browsers have all of its syntax, but for what `syntaxFault` finds. */
const EDITION = 2022;

function syntaxFault(node) {
  if (ts.isClassStaticBlockDeclaration(node))
    return fault("javascript.classes.static.initialization_blocks");
  if (
    (ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node)) &&
    /\(\?<[=!]/.test(node.text)
  )
    return fault("javascript.regular_expressions.lookbehind_assertion");
  if (
    (ts.isAwaitExpression(node) || node.awaitModifier) &&
    !ts.findAncestor(node, ts.isFunctionLike)
  )
    return "top-level await fails in Safari when two imports overlap (WebKit bug 242740)";
  return null;
}

/** MDN's name for a member of one of these interfaces, the first that has it. */
function memberPath(owners, name, isStatic) {
  const paths = owners.flatMap((owner) => [
    `api.${owner}.${name}${isStatic ? "_static" : ""}`,
    `javascript.builtins.${owner.replace(/^Readonly|Constructor$|(?<=^Iterator)Object$/g, "")}.${name}`,
    `javascript.builtins.Intl.${owner}.${name}`,
  ]);
  return paths.find(feature);
}

/** Calls `report(file, line, text)`, where the text is null if all is well. */
function checkScripts(files, report) {
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    paths: { "#messages": [`${__dirname}/../messages.d.ts`] },
  });
  const checker = program.getTypeChecker();
  const builtIn = (symbol) =>
    symbol?.declarations?.find((node) => program.isSourceFileDefaultLibrary(node.getSourceFile()));

  /** A type's name and its ancestors'. MDN lists a mixin's members under those that include it. */
  function lineage(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const declared = type.target ?? type;
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [type.symbol?.name ?? [], ...bases.flatMap(lineage)].flat();
  }

  function member(object, name) {
    const type = checker.getApparentType(checker.getTypeAtLocation(object).getNonNullableType());
    const declaration = builtIn(type.getProperty(name));
    if (!declaration) return null;
    const owner = declaration.parent.name?.text;
    if (owner) return memberPath([owner, ...lineage(type)], name) ?? global(name, type);
    return (
      memberPath([(object.parent.initializer ?? object).getText()], name, true) ??
      global(name, type)
    );
  }

  function global(name, type) {
    if (type && !type.getProperty("globalThis")) return null;
    return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].find(feature);
  }

  function featuresOf(node) {
    if (ts.isPropertyAccessExpression(node)) return [member(node.expression, node.name.text)];
    if (ts.isObjectBindingPattern(node))
      return node.elements.map((each) => member(node, (each.propertyName ?? each.name).getText()));
    if (ts.isCallExpression(node) && node.expression.getText() === "Object.assign") {
      const [target, source] = node.arguments;
      return (source.properties ?? []).map(({ name }) => name && member(target, name.getText()));
    }
    const isGlobal =
      ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node;
    return isGlobal && builtIn(checker.getSymbolAtLocation(node)) ? [global(node.text)] : [];
  }

  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      report(file, line, syntaxFault(node));
      for (const path of featuresOf(node)) if (path) report(file, line, fault(path));
      ts.forEachChild(node, visit);
    };
    ts.forEachChild(source, visit);
    try {
      acorn.parse(source.text, { ecmaVersion: EDITION, sourceType: "module" });
    } catch (error) {
      report(file, error.loc.line, `is not ECMAScript ${EDITION}: ${error.message}`);
    }
  }
}

module.exports = { checkScripts };
