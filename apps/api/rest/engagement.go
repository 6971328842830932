package rest

func (s *server) engagementRoutes() {}
