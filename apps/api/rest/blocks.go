package rest

func (s *server) blockRoutes() {}
