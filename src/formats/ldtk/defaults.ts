// The keys that we have nothing to say of. LDtk writes every one, and importers fail on a key that is missing.
const nulls = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, null]));

const VERSION = '1.5.3';

export const PROJECT_DEFAULTS = {
  __header__: {
    fileType: 'LDtk Project JSON',
    app: 'LDtk',
    doc: 'https://ldtk.io/json',
    schema: 'https://ldtk.io/files/JSON_SCHEMA.json',
    appAuthor: "Sebastien 'deepnight' Benard",
    appVersion: VERSION,
    url: 'https://ldtk.io',
  },
  jsonVersion: VERSION,
  appBuildId: 473703,
  identifierStyle: 'Free',
  toc: [],
  worldLayout: 'Free',
  worldGridWidth: 256,
  worldGridHeight: 256,
  defaultLevelWidth: 256,
  defaultLevelHeight: 256,
  defaultPivotX: 0,
  defaultPivotY: 0,
  bgColor: '#40465B',
  minifyJson: false,
  externalLevels: false,
  exportTiled: false,
  simplifiedExport: false,
  imageExportMode: 'None',
  exportLevelBg: true,
  backupOnSave: false,
  backupLimit: 10,
  levelNamePattern: 'Level_%idx',
  ...nulls('pngFilePattern', 'backupRelPath', 'tutorialDesc'),
  customCommands: [],
  flags: [],
  worlds: [],
};

export const LEVEL_DEFAULTS = {
  useAutoIdentifier: false,
  worldY: 0,
  worldDepth: 0,
  __smartColor: '#ADADB5',
  bgPivotX: 0.5,
  bgPivotY: 0.5,
  ...nulls('bgRelPath', 'bgPos', '__bgPos', 'externalRelPath'),
  __neighbours: [],
};

export const LAYER_DEFAULTS = {
  guideGridWid: 0,
  guideGridHei: 0,
  inactiveOpacity: 1,
  hideInList: false,
  hideFieldsWhenInactive: true,
  canSelectWhenInactive: true,
  renderInWorldView: true,
  useAsyncRender: false,
  parallaxScaling: false,
  requiredTags: [],
  excludedTags: [],
  uiFilterTags: [],
  intGridValues: [],
  intGridValuesGroups: [],
  autoRuleGroups: [],
  tilePivotX: 0,
  tilePivotY: 0,
  ...nulls('uiColor', 'autoSourceLayerDefUid', 'autoTilesKilledByOtherLayerUid', 'biomeFieldUid'),
};

export const LAYER_INSTANCE_DEFAULTS = {
  pxOffsetX: 0,
  pxOffsetY: 0,
  visible: true,
  optionalRules: [],
  seed: 0,
  autoLayerTiles: [],
  gridTiles: [],
  entityInstances: [],
};

export const TILESET_DEFAULTS = {
  tags: [],
  enumTags: [],
  savedSelections: [],
  ...nulls('embedAtlas', 'tagsSourceEnumUid', 'cachedPixelData'),
};

export const ENUM_DEFAULTS = { tags: [], ...nulls('iconTilesetUid', 'externalRelPath', 'externalFileChecksum') };

export const ENTITY_DEFAULTS = {
  resizableX: true,
  resizableY: true,
  keepAspectRatio: false,
  allowOutOfBounds: true,
  exportToToc: false,
  tileOpacity: 1,
  fillOpacity: 0.08,
  lineOpacity: 1,
  hollow: false,
  showName: true,
  tileRenderMode: 'FitInside',
  nineSliceBorders: [],
  maxCount: 0,
  limitScope: 'PerLevel',
  limitBehavior: 'MoveLastOne',
  ...nulls('minWidth', 'maxWidth', 'minHeight', 'maxHeight', 'uiTileRect'),
};

export const FIELD_DEFAULTS = {
  editorDisplayMode: 'Hidden',
  editorDisplayScale: 1,
  editorDisplayPos: 'Above',
  editorLinkStyle: 'StraightArrow',
  editorAlwaysShow: false,
  editorShowInWorld: false,
  editorCutLongValues: true,
  useForSmartColor: false,
  exportToToc: false,
  searchable: false,
  symmetricalRef: false,
  autoChainRef: false,
  allowOutOfLevelRef: true,
  allowedRefs: 'Any',
  allowedRefTags: [],
  ...nulls('arrayMinLength', 'arrayMaxLength', 'min', 'max', 'regex', 'acceptFileTypes', 'defaultOverride'),
  ...nulls('editorDisplayColor', 'editorTextPrefix', 'editorTextSuffix', 'textLanguageMode'),
  ...nulls('allowedRefsEntityUid', 'tilesetUid'),
};
