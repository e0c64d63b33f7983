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
// A kind's Plan gets an [Experiment]. It decodes its options with [Experiment.Decode], picks
// corpora and feature sets, and returns a task whose value is its files, tables and figures. That
// task's parameters must hold all that its value follows from, since they make its cache key.
// A kind gets sweeps, the report, the schema and Slurm without asking.
package study
