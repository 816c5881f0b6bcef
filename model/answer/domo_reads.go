package answer

import "skewscope/model"

// Reads is what the setting's loads read together. It is unknown where there are none, and for a tool that has no batches.
func (s *Setting) Reads() model.Reads {
	if s.Key == nil || s.Loads == 0 {
		return model.Reads{}
	}
	return s.Key.Reads(s.Batching.Loads)
}

// OwnReads is what the key reads at its own loads. It is unknown if none can fit.
func (k *Key) OwnReads() model.Reads { return k.Reads(k.Loads()) }

// ClusteringHelps reports whether to advise clustering the table by the setting's key.
// That is so only for a sound column that is scattered among the files.
func (s *Setting) ClusteringHelps() bool {
	const manyReads = 4
	if s.Reads().Times < manyReads {
		return false
	}
	key := s.Key
	isSound := key.Fitness == model.Usable && !key.Risky && key.Expr == ""
	return isSound && key.Role == "" && key.Spread.Scattered()
}
