// Package tagger tokenises sentences and labels their words with parts of speech
// and entities.
//
// Two greedy averaged perceptrons (Collins 2002) read a sentence from left to right:
// the first gives parts of speech, the second BIO entity labels. Words that training
// showed to be unambiguous skip them. Weights are integers, so tags are the same on
// every processor.
//
// [Builtin] returns the English or French tagger; weights/README.md gives their terms. For another language, turn a
// treebank's sentences into examples with [ExampleOf], call [Train], and keep the
// result with [Tagger.Write] for [Read].
package tagger
