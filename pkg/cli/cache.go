package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/internal/run/slurm"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

type cacheCall struct {
	program study.Program
	format  *format
	days    int
	size    memory.Size
	all     bool
	dryRun  bool
}

func cacheCommand(program study.Program) *cobra.Command {
	call := &cacheCall{program: program}
	command := &cobra.Command{Use: "cache", Short: "Show what the cache holds", Args: cobra.NoArgs, RunE: call.show}
	call.format = formatFlag(command)
	trim := &cobra.Command{Use: "trim", Short: "Remove the results that were used least recently", Args: cobra.NoArgs, RunE: call.trim}
	trim.Flags().IntVar(&call.days, "days", 30, "remove what has not been used for so many days; with --size, only if given")
	trim.Flags().Var(&call.size, "size", "remove results until the rest fit in this `size`, such as 2GB")
	trim.Flags().BoolVar(&call.all, "all", false, "remove everything, downloads and Python environments too")
	trim.Flags().BoolVar(&call.dryRun, "dry-run", false, "say how much would go, and remove nothing")
	command.AddCommand(trim)
	return command
}

// cacheParts is a cache with what it holds.
type cacheParts struct {
	cache.Cache
	results, slurm, downloads, python []cache.Item
}

// parts goes by the names that isogloss gives, since ISOGLOSS_CACHE may be a folder
// that has other uses.
func (c *cacheCall) parts() (cacheParts, error) {
	store, err := cache.Default()
	if err != nil {
		return cacheParts{}, err
	}
	measure := func(patterns ...string) (items []cache.Item) {
		for _, pattern := range patterns {
			for _, path := range store.Match(pattern) {
				items = append(items, cache.Measure(path))
			}
		}
		return items
	}
	downloads := []string{"data/builtin/" + strings.Repeat("#", 64)}
	for _, name := range input.DatasetNames(c.program.Configs) {
		manifest, err := input.ReadManifest(c.program.Configs, name)
		if err != nil {
			return cacheParts{}, err
		}
		for _, file := range manifest.Files {
			downloads = append(downloads, "data/"+file.Name())
		}
	}
	hash := strings.Repeat("#", 16)
	return cacheParts{Cache: store, results: store.Entries(), slurm: measure(slurm.Folders + hash), downloads: measure(downloads...),
		python: measure("python/environment-"+hash, "python/worker-"+hash)}, nil
}

func (c *cacheCall) show(command *cobra.Command, _ []string) error {
	p, err := c.parts()
	if err != nil {
		return err
	}
	fmt.Fprintf(command.ErrOrStderr(), "The cache is in %s.\n", p.Dir)
	t := table.New("part", "items", "bytes", "size")
	names := []string{"results", "slurm", "downloads", "python", "total"}
	for i, items := range [][]cache.Item{p.results, p.slurm, p.downloads, p.python, p.everything()} {
		t.Add(names[i], len(items), cache.Total(items), memory.Size(cache.Total(items)).String())
	}
	return c.format.print(command, t)
}

func (p cacheParts) everything() []cache.Item {
	return slices.Concat(p.results, p.slurm, p.downloads, p.python)
}

func (c *cacheCall) trim(command *cobra.Command, _ []string) error {
	if c.days < 0 {
		return wrongCall("--days must be 0 or more")
	}
	p, err := c.parts()
	if err != nil {
		return err
	}
	surplus, verb := c.surplus(command, p), "Would remove"
	if !c.dryRun {
		verb, err = "Removed", p.Trim(surplus)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "%s %d of %d items, which leaves %s of %s.\n", verb, len(surplus), len(p.everything()),
		memory.Size(cache.Total(p.everything())-cache.Total(surplus)), memory.Size(cache.Total(p.everything())))
	return err
}

func (c *cacheCall) surplus(command *cobra.Command, p cacheParts) []cache.Item {
	if c.all {
		return p.everything()
	}
	const century = 36500
	days, size := min(c.days, century), memory.Unlimited
	if command.Flags().Changed("size") {
		if size = c.size; !command.Flags().Changed("days") {
			days = century
		}
	}
	items := slices.Concat(p.results, p.slurm)
	slices.SortStableFunc(items, func(a, b cache.Item) int { return a.Used.Compare(b.Used) })
	return cache.Surplus(items, time.Now().AddDate(0, 0, -days), int64(size))
}
