package worker

import (
	"runtime"
	"slices"
	"strings"
)

// cpuIndex has PyTorch without NVIDIA's libraries, which PyPI's build for Linux brings along.
const cpuIndex = "https://download.pytorch.org/whl/cpu"

// Job is some work for a worker, with what must be installed for it.
type Job struct {
	name string
	pins []string
	// pipeline is one for spaCy to download.
	pipeline string
	// size and gpuSize say how much is installed. A job without the second has no use for a GPU.
	size, gpuSize string
}

// Translation is the job of translating.
func Translation() Job {
	return Job{name: "translation", pins: pinsIn("", "-translation"), size: "about 220 MB", gpuSize: "about 1 GB"}
}

// FineTuning is the job of training translation models, and of translating.
func FineTuning() Job {
	return Job{name: "fine-tuning", pins: pinsIn("", "-translation", "-training"), size: "1 to 2 GB", gpuSize: "up to 7 GB"}
}

// Encoding is the job of turning texts into vectors.
func Encoding() Job {
	return Job{name: "encoding", pins: pinsIn(""), size: "about 220 MB", gpuSize: "about 1 GB"}
}

// Tagging is the job of running spaCy on a language. The pipeline is empty if it lies in a folder.
func Tagging(pipeline, language string) Job {
	job := Job{name: "tagging with spaCy", pins: pinsIn("-spacy"), pipeline: pipeline, size: "about 300 MB"}
	if language == "zh" {
		job.pins = pinsIn("-spacy", "-chinese")
	}
	return job
}

func pinsIn(suffixes ...string) (pins []string) {
	for _, suffix := range suffixes {
		text, _ := embedded.ReadFile("python/requirements" + suffix + ".txt") // it is embedded
		for line := range strings.Lines(string(text)) {
			if line[0] != '#' {
				pins = append(pins, strings.TrimSpace(line))
			}
		}
	}
	return pins
}

func (j Job) torch() int {
	return slices.IndexFunc(j.pins, func(pin string) bool { return strings.HasPrefix(pin, "torch==") })
}

// on returns the job as a machine with or without an NVIDIA GPU does it.
func (j Job) on(gpu bool) Job {
	if gpu && j.gpuSize != "" {
		j.pins, j.size = slices.Concat(j.pins, pinsIn("-gpu")), j.gpuSize
	}
	return j
}

// contents lists what an environment holds once it is set up for the job.
func (j Job) contents() []string {
	if j.pipeline == "" {
		return j.pins
	}
	return slices.Concat(j.pins, []string{j.pipeline})
}

// pipArguments returns what to ask pip for.
func (j Job) pipArguments() []string {
	if j.torch() < 0 || j.size == j.gpuSize || runtime.GOOS != "linux" {
		return j.pins
	}
	arguments := append(slices.Clone(j.pins), "--extra-index-url="+cpuIndex)
	arguments[j.torch()] += "+cpu"
	return arguments
}

// unavailable says why a platform is known to lack a wheel. pip finds the other cases.
func (j Job) unavailable(platform string) string {
	if j.torch() >= 0 && platform == "darwin/amd64" {
		return "PyTorch, which fine-tuning needs, has no wheel for Macs with Intel processors"
	}
	if !slices.Contains([]string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}, platform) {
		return "the packages that " + j.name + " needs have no wheels for " + platform
	}
	return ""
}

// orOwnPython is the remedy that is left when nothing can be installed.
func (j Job) orOwnPython() string {
	return "or set ISOGLOSS_PYTHON to a Python 3.11 or later that has " + strings.Join(j.contents(), " ")
}
