package warehouse

// AsOnSpark makes a scanner use the statements of an engine that can't hold groups, with or without a glance at the first rows.
func (s *Scanner) AsOnSpark(glance bool) {
	s.holdsGroups = false
	if !glance {
		s.glimpses = make(map[string]glimpse)
	}
}
