// What may be typed at a place in a recipe. Text that is being typed is seldom whole YAML, so it is not parsed as such.

export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  allOf?: Schema[];
  items?: Schema | Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  type?: string;
}

/** The recipe's own names. */
export interface Names {
  pieces: string[];
  actors: string[];
  options: string[];
  areas: string[];
}

export interface Suggestion {
  label: string;
  info?: string;
  isKey: boolean;
}

const KEY = String.raw`([\w$<-]+)\s*:(?=\s|$)`;

/** The keys that lead to the end of a text, and whether a key or a value comes there. Lists are passed over. */
function situationOf(before: string): { keys: string[]; wants: 'key' | 'value' | 'either' } {
  let blocks: { indent: number; key: string }[] = [];
  const flows: { opener: string; key?: string }[] = [];
  let wants: 'key' | 'value' | 'either' = 'key';
  for (const raw of before.split('\n')) {
    let line = raw.replace(/(?<=^|[\s[{,])('[^']*'|"[^"]*")/g, 'x').replace(/(^|\s)#.*/, '');
    if (!flows.length) {
      const [head, lead, key] = new RegExp(String.raw`^(\s*(?:- +)*)(?:${KEY})?`).exec(line)!;
      if (!line.trim() && !before.endsWith(`\n${raw}`)) continue;
      // A blank line in the midst of a block must not end it.
      const outer = blocks.filter(({ indent }) => indent < lead.length);
      if (line.trim()) blocks = key === undefined ? outer : [...outer, { indent: lead.length, key }];
      wants = key !== undefined ? 'value' : lead.includes('-') ? 'either' : 'key';
      line = line.slice(head.length);
    }
    for (const [token, key] of line.matchAll(new RegExp(String.raw`[[\]{},]|${KEY}`, 'g'))) {
      if (token === '{' || token === '[') flows.push({ opener: token });
      else if (token === '}' || token === ']') flows.pop();
      else if (flows.length) flows.at(-1)!.key = key;
    }
  }
  const [inner, last] = [flows.at(-1), before.slice(before.lastIndexOf('\n') + 1)];
  if (inner) wants = inner.opener === '{' && inner.key === undefined ? 'key' : 'value';
  else if (!last.trim()) blocks = blocks.filter(({ indent }) => indent < last.length);
  return { keys: [...blocks, ...flows].flatMap(({ key }) => key ?? []), wants };
}

/** Every form that a value may take, and that the entries of a list of them may. */
function formsOf(root: Schema, schemas: Schema[]): Schema[] {
  const forms = new Set(schemas);
  for (const { $ref, anyOf = [], allOf = [], items = [] } of forms) {
    if ($ref) forms.add(root.definitions![$ref.split('/').at(-1)!]);
    for (const inner of [anyOf, allOf, items].flat()) forms.add(inner);
  }
  return [...forms];
}

function within(forms: Schema[], key: string): Schema[] {
  return forms.flatMap(({ properties = {}, additionalProperties: others }) =>
    Object.hasOwn(properties, key) ? properties[key] : typeof others === 'object' ? others : [],
  );
}

const NAMED_KEYS = new Map<string, keyof Names>([
  ['spawn', 'actors'],
  ['when', 'options'],
  ['awayFrom', 'areas'],
  ['near', 'areas'],
]);
const NAMED_VALUES: [RegExp, keyof Names][] = [
  [/^(use|except|end|cap|fill|start|goal)$/, 'pieces'],
  [/^actor$/, 'actors'],
  [/^by$/, 'options'],
  [/^(in|into|rejoin|between|links|to|area)$/, 'areas'],
];

export function suggestionsAt(root: Schema, before: string, names: Names): Suggestion[] {
  const { keys, wants } = situationOf(before);
  const forms = keys.reduce((outer, key) => formsOf(root, within(outer, key)), formsOf(root, [root]));
  const last = keys.at(-1) ?? '';
  const named = (kind: keyof Names | undefined, isKey: boolean) =>
    (kind ? names[kind] : []).map((label) => ({ label, isKey }));
  const asKeys = [
    ...named(NAMED_KEYS.get(last), true),
    ...forms.flatMap(({ properties = {} }) =>
      Object.entries(properties).map(([label, { description }]) => ({ label, info: description, isKey: true })),
    ),
  ];
  const asValues = [
    ...named(NAMED_VALUES.find(([pattern]) => pattern.test(last))?.[1], false),
    ...forms
      .flatMap((form) => form.enum ?? form.const ?? (form.type === 'boolean' ? [true, false] : []))
      .map((value) => ({ label: String(value), isKey: false })),
  ];
  const all: Suggestion[] = [...(wants === 'value' ? [] : asKeys), ...(wants === 'key' ? [] : asValues)];
  return [...new Map(all.toReversed().map((each) => [`${each.isKey} ${each.label}`, each])).values()].reverse();
}
