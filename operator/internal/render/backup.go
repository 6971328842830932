package render

func (s Site) backupNeeds() []Need { return nil }
