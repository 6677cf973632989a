extends RefCounted
## The generator's script, in a Web Worker.

const Diagnostics := preload("../diagnostics.gd")

const IN_WORKER := """
;const session = new Levelwright.Session();
onmessage = async ({ data }) => postMessage(await session.ask(data));"""

const IN_PAGE := """globalThis.levelwrightWorker = {
	start(script) {
		this.worker?.terminate();
		this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
		this.worker.onmessage = ({ data }) => (this.answer = data);
		this.worker.onerror = () => (this.answer = '');
	},
	ask(request) {
		this.answer = null;
		this.worker.postMessage(request);
	},
}; null"""

var _page: Variant


func start() -> Dictionary:
	# It is kept as JSON because Godot exports that, and leaves out a .js.
	var path: String = get_script().resource_path.get_base_dir().path_join("web_script.json")
	if not FileAccess.file_exists(path):
		return Diagnostics.failure("missing-file", "there is no `%s`" % path, "include it in the export")
	JavaScriptBridge.eval(IN_PAGE, true)
	_page = JavaScriptBridge.get_interface("levelwrightWorker")
	_page.start(JSON.parse_string(FileAccess.get_file_as_string(path)) + IN_WORKER)
	return {}


func ask(request: String) -> String:
	_page.ask(request)
	while typeof(_page.answer) != TYPE_STRING:
		await (Engine.get_main_loop() as SceneTree).process_frame
	return _page.answer
