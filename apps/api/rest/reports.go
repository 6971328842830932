package rest

func (s *server) reportRoutes() {}
