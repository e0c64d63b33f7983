// Package learn holds no code of its own. The packages below it take documents to
// predictions, and know nothing of files or specs:
//
//   - ngram counts a corpus once, and lets each training part pick its features;
//   - matrix holds those counts as sparse rows;
//   - weighting is fitted on the training rows, and turns counts into feature values;
//   - linear, bayes and delta fit models to such rows, and cnn to the symbols in their order;
//   - prediction scores what the models said.
//
// The example takes those steps by hand. In a study, the package train takes them.
package learn
