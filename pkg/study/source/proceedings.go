package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/proceedings"
	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

type proceedingsOptions struct {
	Sittings *spec.Node `yaml:"proceedings"`
	// Original is the language first spoken. The default is the corpus's language.
	Original    string     `yaml:"original"`
	Translation string     `yaml:"translation"`
	Members     *spec.Node `yaml:"members"`
	// Encoding is that of the table of members.
	Encoding  string            `yaml:"encoding,omitempty"`
	Towns     *spec.Node        `yaml:"towns"`
	Regions   *spec.Node        `yaml:"regions"`
	Varieties map[string]string `yaml:"varieties"`
	// Review is the CSV of questions and corrections, which a run creates and adds to.
	Review string `yaml:"review"`
}

// openProceedings builds one side of a corpus from the Parliament's proceedings.
func openProceedings(ctx context.Context, d *Declaration) error {
	options := proceedingsOptions{Varieties: proceedings.DefaultVarieties(), Review: "review.csv"}
	if err := d.Decode(&options); err != nil {
		return err
	}
	settings, err := options.settings(ctx, d)
	if err != nil {
		return err
	}
	reviewPath, err := options.locateReview(d)
	if err != nil {
		return err
	}
	review, err := proceedings.ReadReview(reviewPath)
	if err != nil {
		return d.Node.Errorf("%w", err)
	}
	// Only the corrections are input: the questions that a run adds change no result.
	d.Env.Inputs.Record(input.File{Name: "corrections:" + options.Review, Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(review.Corrections(), "\n"))))})
	built, err := proceedings.Build(settings, review)
	if err != nil {
		return d.Node.Errorf("%w", err)
	}
	texts := built.Corpus(d.Language != settings.Original)
	if len(texts.Texts) == 0 {
		return d.Node.Errorf("no speech has a variety; check that `members` lists the speakers, and that `varieties` names their regions\n  %s", strings.Join(built.Warnings, "\n  "))
	}
	if d.Original != nil {
		texts.Warnings = nil // the corpus that this one translates has given them
	} else {
		options.report(d, built)
	}
	d.Provide(contentDigest(texts), texts)
	d.finish = func(context.Context) error { return askForReview(d.Env, reviewPath, built.Questions) }
	return nil
}

func (o *proceedingsOptions) settings(ctx context.Context, d *Declaration) (proceedings.Settings, error) {
	if o.Original = strings.ToLower(cmp.Or(o.Original, d.Language)); o.Original != d.Language {
		o.Translation = cmp.Or(o.Translation, d.Language)
	}
	d.Node.Note("original", o.Original)
	d.Node.Note("translation", o.Translation)
	s := proceedings.Settings{Original: o.Original, Translation: strings.ToLower(o.Translation), Encoding: o.Encoding, Varieties: o.Varieties}
	if s.Translation == "" || s.Translation == s.Original {
		return s, d.Node.At("translation").Errorf("the proceedings need a second language, such as `translation: fr`: only its files say which speeches were first made in %s", s.Original)
	}
	if err := cmp.Or(d.Node.OneOf("language", d.Language, s.Original, s.Translation), checkTable(d.Node, o.Encoding, "")); err != nil {
		return s, err
	}
	paths := []*string{&s.Sittings, &s.Members, &s.Towns, &s.Regions}
	for i, node := range []*spec.Node{o.Sittings, o.Members, o.Towns, o.Regions} {
		file, err := d.Env.Inputs.Resolve(node)
		if err != nil {
			return s, err
		}
		if *paths[i] = file.Path; node == o.Members {
			s.Encoding = cmp.Or(file.Encoding, s.Encoding)
		}
	}
	return s, d.Env.Inputs.Fetch(ctx)
}

// locateReview returns the review's path, and makes the options' relative.
func (o *proceedingsOptions) locateReview(d *Declaration) (string, error) {
	if err := d.Env.Inputs.Confine(d.Node.At("review"), o.Review); err != nil {
		return "", err
	}
	base := d.Env.Inputs.Base
	if !filepath.IsAbs(o.Review) {
		return filepath.Join(base, o.Review), nil
	}
	path := o.Review
	base, err := filepath.Abs(base)
	if err == nil {
		o.Review, err = filepath.Rel(base, path)
		d.Node.At("review").SetText(o.Review) // results hold no absolute paths
	}
	return path, err
}

// askForReview adds new questions to the review, which lies outside the results so
// that every run finds the corrections.
func askForReview(env *Environment, path string, questions []proceedings.Question) error {
	review, err := proceedings.ReadReview(path) // again, for it may have been edited during the run
	if err != nil {
		return err
	}
	csv, added := review.Extended(questions)
	if added == 0 {
		return nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := atomicfile.Write(path, csv, 0o666); err != nil {
		return fmt.Errorf("cannot add questions to the review; name another file with the key `review`: %w", err)
	}
	fmt.Fprintf(env.Log, "added %d to the questions in %s\n", added, path)
	return nil
}

func (o *proceedingsOptions) report(d *Declaration, built *proceedings.Result) {
	d.Output.AddCSV("speakers.csv", built.Speakers())
	d.Output.AddCSV("open-questions.csv", built.Open())
	d.Output.AddQuotingCSV("aligned.csv.gz", built.Aligned())
	if len(built.Questions) > 0 {
		d.Output.Warn(fmt.Sprintf("Open questions: %d. Fill in the column correction of %s, and run again.", len(built.Questions), o.Review))
	}
}
