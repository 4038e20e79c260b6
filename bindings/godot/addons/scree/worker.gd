extends RefCounted
## The thread that owns a native world. It runs calls in order, so that the main thread never waits for Scree.

signal failed(message: String)


class Job:
	signal done

	var method: StringName
	var arguments: Array
	var recurring: bool
	var result: Variant


var _thread := Thread.new()
var _wake := Semaphore.new()
var _mutex := Mutex.new()  # Guards the next two.
var _queued: Array[Job] = []
var _finished: Array[Job] = []
var _stopped := false
var _recurring_errors: Dictionary[StringName, String] = {}


## Calls a method of ScreeNative, and gives its result, or null after emitting [signal failed]. A
## [param recurring] call is one that is made every frame; it does not report the same error twice in a row.
func run(method: StringName, arguments := [], recurring := false) -> Variant:
	var job := Job.new()
	job.method = method
	job.arguments = arguments
	job.recurring = recurring
	_mutex.lock()
	_queued.push_back(job)
	_mutex.unlock()
	if not _thread.is_started() and not _stopped:
		_thread.start(_work)
	_wake.post()
	await job.done
	return job.result


## Resumes the callers whose jobs have finished. The main thread calls this once a frame.
func deliver() -> void:
	_mutex.lock()
	var finished := _finished
	_finished = []
	_mutex.unlock()
	for job in finished:
		if job.result is String:
			var message: String = job.result
			job.result = null
			if not job.recurring or _recurring_errors.get(job.method, "") != message:
				failed.emit(message)
			_recurring_errors[job.method] = message
		else:
			_recurring_errors.erase(job.method)
		job.done.emit()


## Waits for the job that is running and for queued saves, drops the others, and frees the world.
func stop() -> void:
	_stopped = true
	if not _thread.is_started():
		return
	_mutex.lock()
	# What comes before a save is part of it.
	while not _queued.is_empty() and _queued[-1].method != &"save":
		_finished.push_back(_queued.pop_back())
	_mutex.unlock()
	_wake.post()
	_thread.wait_to_finish()
	# Godot leaks a coroutine that never resumes, and a recurring call is nearly always waiting. Other callers are
	# the game's own code, which must not run again with a world that is gone.
	for job in _finished:
		if job.recurring:
			job.result = null
			job.done.emit()


func _work() -> void:
	# Created by name, so that a missing library gives one clear error, and not one for each script.
	var native: Object = ClassDB.instantiate(&"ScreeNative") if ClassDB.class_exists(&"ScreeNative") else null
	while true:
		_wake.wait()
		_mutex.lock()
		var job: Job = _queued.pop_front()
		_mutex.unlock()
		if job == null:
			return
		if native != null:
			job.result = native.callv(job.method, job.arguments)
		else:
			job.result = "the native library did not load; build the add-on, and open the project in the editor once"
		_mutex.lock()
		_finished.push_back(job)
		_mutex.unlock()
