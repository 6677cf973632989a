import { expect, test } from 'vitest';
import { describeJudge } from '../helpers.js';
import { runGodot } from './godot.js';

describeJudge('chromium', 'Godot', (chromium) => {
  test('is 4.6, and has a glTF importer', async () => {
    const script = `extends Node
func _ready():
	print(Engine.get_version_info().minor, ClassDB.class_exists("GLTFDocument"))
	get_tree().quit()
`;
    expect(await runGodot(chromium, { 'main.gd': script })).toEqual({ lines: ['6true'], errors: [] });
  });
});
