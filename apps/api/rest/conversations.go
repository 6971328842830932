package rest

func (s *server) conversationRoutes() {}
