// Package study turns a spec into tasks, and their values into a results tree.
//
// # Running a study
//
// A [Program] holds the kinds of experiment, models and sources that a spec can name; package
// experiments has the built-in one. [Plan] reads a spec and has each experiment's [Kind] decode
// its options and define its tasks, so that every mistake shows before work starts. [Study.Run]
// then runs what the cache lacks and builds the tree. The command line and lab do just this.
//
// # Adding a kind
//
// [NewKind] makes a kind of one function. A larger kind has a Plan, which gets an [Experiment]:
//
//  1. It decodes the options that its [Kind] declares, with [Experiment.Decode].
//  2. It picks corpora and feature sets, and takes their design from a [Family].
//  3. It returns a task whose value is its files, tables and figures. That task's parameters must
//     hold all that its value follows from, since they make its cache key.
//
// A kind gets claims, sweeps, diff, the report, the schema and Slurm without asking.
package study
