package rest

func (s *server) searchRoutes() {}
